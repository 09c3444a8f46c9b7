// Solve: edit a board, and see its fewest presses.

import { flatten } from "../../package/grid.js";
import { BoardView } from "../board-view.js";
import { byId, choose, chosen, onClick } from "../dom.js";
import { Task } from "../engine.js";
import { goalCells, MAX_SIDE, replaced, toArguments, withCells } from "../game.js";
import { pressed, scrambled } from "../moves.js";
import { reason } from "../notice.js";
import { GLANCE, quick, slow } from "../runtime.js";
import { showGame, showStatus } from "../stage.js";
import { game, setGame } from "../store.js";
import { text } from "../text/language.js";
import { showAnswer, showAnswerCard, showListing } from "./answer.js";

/**
 * @import { Cells, Game } from "../game.js"
 * @import { Answer, Progress } from "../../package/lightsout.js"
 */

/** Seconds of search after the first answer. Stopping loses the search in hand, so a short one
 * comes first. */
const SEARCHES = [0.5, 10];
const LONGER = 6;
/** Milliseconds without an edit before a search starts, or old marks give way to "Solving". */
const PAUSE = 150;

const task = new Task();
const wiringView = new BoardView(byId("wiring"), 44);
/** The marks of the last answer stay for the moment that the next one takes, so nothing flickers.
 * @type {Answer | undefined} */
let answer;
let searchedSeconds = 0;
let staleTimer = 0;

/** @param {number | null} value */
const nextState = (value) => (value === null ? null : (value + 1) % game().states);

/** @param {Cells} cells @param {number} at */
const cycled = (cells, at) => replaced(cells, at, nextState(cells[at]));

/** @param {number} button */
const press = (button) => setGame(pressed(game(), (other) => Number(other === button)));

/** What a tap on a light does. @type {Record<string, (old: Game, light: number) => Game>} */
const EDITS = {
  lights: (old, light) => ({ ...old, cells: cycled(old.cells, light) }),
  holes: (old, light) => ({
    ...old,
    cells: replaced(old.cells, light, old.cells[light] === null ? 0 : null),
  }),
  goal: (old, light) => ({ ...old, goal: cycled(goalCells(old), light) }),
};

function draw() {
  const tool = chosen("tool");
  const edit = EDITS[tool];
  const taps = {
    onLight: edit && ((/** @type {number} */ light) => setGame(edit(game(), light))),
    draggable: Boolean(edit),
  };
  if (tool === "goal") showGame({ ...game(), cells: goalCells(game()) }, taps);
  else {
    const { presses, witness } = answer ?? {};
    showGame(game(), {
      ...taps,
      onButton: press,
      presses: presses ? flatten(presses) : undefined,
      witness: witness ? flatten(witness) : undefined,
    });
  }
}

function drawWiring() {
  const { wiring, cells, states } = game();
  const editable = wiring && Math.max(wiring.length, cells.length) <= MAX_SIDE;
  byId("wiring-card").hidden = !editable;
  if (!editable) return;
  wiringView.zoomed = true;
  wiringView.show(
    {
      size: [wiring.length, cells.length],
      states,
      pattern: "plus",
      cells: wiring.flat(),
      kind: "wiring",
    },
    (at) => {
      const button = Math.floor(at / cells.length);
      const effect = cycled(wiring[button], at % cells.length);
      setGame({ ...game(), wiring: replaced(wiring, button, effect) });
    },
  );
}

/** @param {Answer | undefined} found @param {boolean} searching */
function present(found, searching) {
  clearTimeout(staleTimer);
  answer = found;
  draw();
  if (found) showAnswer(game(), found);
  byId("search").hidden = !searching;
  byId("progress").removeAttribute("value");
  byId("longer").hidden = searching || (found !== undefined && isFinal(found));
}

/** @param {Answer} found */
const isFinal = (found) => found.proved || !found.solvable;

/** @param {Progress} progress */
function onProgress({ done }) {
  if (done > 0) byId("progress").setAttribute("value", String(done));
}

/** @param {string} headline @param {string} explanation @param {boolean} searching */
function presentNone(headline, explanation, searching) {
  present(undefined, searching);
  showStatus(headline);
  showAnswerCard(explanation);
}

/** @param {number[]} limits Seconds for each search in turn. @param {Answer} [known] */
function think(limits, known) {
  const solve = (/** @type {number} */ timeLimit) => toArguments(game(), { timeLimit });
  clearTimeout(staleTimer);
  if (!known) staleTimer = setTimeout(presentNone, PAUSE, text().solving, text().solvingHelp, true);
  task.start(
    async (signal) => {
      let best = known ?? (await quick.call({ signal, onProgress }, "solve", ...solve(GLANCE)));
      for (const seconds of limits) {
        if (isFinal(best)) break;
        present(best, true);
        await new Promise((resolve) => setTimeout(resolve, PAUSE));
        const found = await slow.call({ signal, onProgress }, "solve", ...solve(seconds));
        searchedSeconds = seconds;
        if (found.proved || Number(found.count) <= Number(best.count)) best = found;
      }
      present(best, false);
    },
    (error) => {
      presentNone(text().noAnswer, reason(error), false);
      byId("longer").hidden = true;
    },
  );
}

/** @param {import("../store.js").Cause} cause */
export function show(cause) {
  const { wiring, goal } = game();
  const drawnGoal = Array.isArray(goal);
  byId("tool-holes").hidden = wiring !== null;
  byId("tool-goal").hidden = !drawnGoal;
  if (byId(`tool-${chosen("tool")}`)?.hidden) choose("tool", "lights");
  if (cause === "rules" && drawnGoal && !goal.some(Boolean)) choose("tool", "goal");
  if (cause !== "board") answer = undefined;
  searchedSeconds = 0;
  think(SEARCHES);
  byId("search").hidden = byId("longer").hidden = true;
  draw();
  drawWiring();
}

export function stop() {
  clearTimeout(staleTimer);
  task.stop();
}

/** Clear and Fill act on the goal while that is being drawn. @param {number} value */
function setAll(value) {
  const { cells } = withCells(game(), () => value);
  setGame(chosen("tool") === "goal" ? { ...game(), goal: cells } : { ...game(), cells });
}

export function setUp() {
  byId("tool").addEventListener("change", draw);
  byId("listing").addEventListener("toggle", showListing);
  onClick("clear", () => setAll(0));
  onClick("fill", () => setAll(1));
  onClick("random", () => setGame(scrambled(game())));
  onClick("longer", () => think([Math.max(searchedSeconds * LONGER, ...SEARCHES)], answer));
  onClick("stop", () => {
    stop();
    if (answer) present(answer, false);
    else presentNone(text().noAnswer, text().stopped, false);
    byId("longer").focus();
  });
}

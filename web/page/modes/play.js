// Play: press your way to the goal. The shared game is the starting board.

import { flatten } from "../../package/grid.js";
import { BoardView } from "../board-view.js";
import { byId, field, onClick, onSubmit, setEnabled, setText, showFigures } from "../dom.js";
import { Task } from "../engine.js";
import { buttonSize, canPress, goalCells, isFree, toArguments, toPuzzle } from "../game.js";
import { pressed } from "../moves.js";
import { reason, showError } from "../notice.js";
import { GLANCE, quick, slow } from "../runtime.js";
import { pointAt, showGame, showStatus } from "../stage.js";
import { game, setGame } from "../store.js";
import { cellName, text } from "../text/language.js";

/**
 * @import { Game } from "../game.js"
 * @import { Answer } from "../../package/lightsout.js"
 */

const SEARCH_SECONDS = 3;

const targetView = new BoardView(byId("target"), 32);
const solving = new Task();
const rating = new Task();
const dealing = new Task();
/** The starting board, and the board after each press. @type {Game[]} */
let trail = [];
/** @type {{count: number | null, proved: boolean} | undefined} */
let par;
/** For the last board of the trail. @type {Answer | undefined} */
let outlook;
/** @type {number | undefined} */
let hinted;

const position = () => trail[trail.length - 1];
const isWon = () => outlook?.count === 0;

/** @param {Error} error */
const complain = (error) => setText("play-text", reason(error));

function advice() {
  const words = text();
  const presses = trail.length - 1;
  if (par?.count === null) return words.unplayable;
  if (isWon()) return words.won(presses, par?.proved ? Number(par.count) : null);
  if (hinted === undefined || !outlook)
    return words.howToPlay(field("goal").querySelector(":checked")?.textContent ?? "");
  return words.hinted(
    cellName(buttonSize(game()), hinted, isFree(game())),
    Number(outlook.count),
    outlook.proved,
  );
}

function draw() {
  const words = text();
  const presses = trail.length - 1;
  const parText = par?.count ? `${par.proved ? "" : "≤ "}${par.count}` : "–";
  const marks = (game().wiring ?? game().cells).map((_, button) => Number(button === hinted));
  showGame(position(), { presses: marks, onButton: isWon() ? undefined : press });
  if (par?.count === null) showStatus(words.noSolution, words.proved, "bad");
  else if (isWon())
    showStatus(
      words.solved,
      par?.proved && presses === par.count ? words.perfect : words.presses(presses),
      "won",
    );
  else showStatus(words.presses(presses), `${words.par} ${parText}`);
  setText("play-text", advice());
  showFigures(byId("play-figures"), [
    [words.yourPresses, presses],
    [words.fewest, parText],
  ]);
  setEnabled("undo", presses > 0);
  setEnabled("restart", presses > 0);
  setEnabled("hint", !isWon() && par?.count !== null);
}

function drawTarget() {
  const { size, states, pattern, goal } = game();
  byId("target-area").hidden = !Array.isArray(goal);
  if (Array.isArray(goal)) targetView.show({ size, states, pattern, cells: goalCells(game()) });
}

/** A quick answer, and a longer search only where that is not final.
 * @param {AbortSignal} signal @param {Game} board */
async function bestAnswer(signal, board) {
  const first = await quick.call({ signal }, "solve", ...toArguments(board, { timeLimit: GLANCE }));
  if (first.proved || !first.solvable) return first;
  return slow.call({ signal }, "solve", ...toArguments(board, { timeLimit: SEARCH_SECONDS }));
}

/** @param {Game[]} next */
function moveTo(next) {
  trail = next;
  outlook = hinted = undefined;
  draw();
  solving.start(async (signal) => {
    outlook = await quick.call(
      { signal },
      "solve",
      ...toArguments(position(), { timeLimit: GLANCE }),
    );
    if (isWon() && trail.length === 1) deal();
    else draw();
  }, complain);
}

/** @param {number} button */
function press(button) {
  if (!canPress(game(), button)) return;
  moveTo([...trail, pressed(position(), (other) => Number(other === button))]);
}

/** Each hint comes from the board as it stands, so it is still the best after a wrong press. */
function hint() {
  setText("play-text", text().solving);
  solving.start(async (signal) => {
    outlook = await bestAnswer(signal, position());
    const button = flatten(outlook.presses ?? []).findIndex(Boolean);
    hinted = button < 0 ? undefined : button;
    draw();
    if (hinted !== undefined) pointAt(game(), hinted);
  }, complain);
}

/** @param {string} message */
function endDeal(message) {
  dealing.stop();
  byId("deal-stop").hidden = true;
  showError("par-error", "par", message);
}

function deal() {
  const { value, validity, min, max } = field("par");
  endDeal(validity.valid ? "" : text().between(min, max));
  if (!validity.valid) return;
  dealing.start(
    async (signal) => {
      const onProgress = () => (byId("deal-stop").hidden = false);
      const options = {
        ...toPuzzle(game()),
        par: value ? Number(value) : undefined,
        timeLimit: value ? undefined : SEARCH_SECONDS,
      };
      const [level] = await slow.call({ signal, onProgress }, "generate", options);
      const start = { ...game(), cells: flatten(level.board) };
      endDeal("");
      if (level.par === 0) return showError("par-error", "par", text().dealtSolved);
      trail = [start];
      par = { count: level.par, proved: level.proved };
      return setGame(start);
    },
    (error) => endDeal(text().notDealt(reason(error))),
  );
}

/** @param {import("../store.js").Cause} cause */
export function show(cause) {
  const same = trail[0] === game();
  drawTarget();
  endDeal("");
  rating.stop();
  if (!same) par = undefined;
  moveTo(same ? trail : [game()]);
  if (cause === "rules") {
    solving.stop();
    deal();
  }
  if (par) return;
  rating.start(async (signal) => {
    par = await bestAnswer(signal, game());
    draw();
  }, complain);
}

export function stop() {
  for (const task of [solving, rating, dealing]) task.stop();
}

export function setUp() {
  onSubmit("deal", deal);
  onClick("deal-stop", () => endDeal(""));
  onClick("undo", () => moveTo(trail.slice(0, -1)));
  onClick("restart", () => moveTo([trail[0]]));
  onClick("hint", hint);
}

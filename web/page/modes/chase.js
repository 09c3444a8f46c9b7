// The chase, row by row, from a first row of the learner's choice.

import { flatten } from "../../package/grid.js";
import { BoardView } from "../board-view.js";
import { byId, onClick, setText } from "../dom.js";
import { Task } from "../engine.js";
import { listOf, replaced, toArguments } from "../game.js";
import { scrambled } from "../moves.js";
import { reason } from "../notice.js";
import { GLANCE, quick } from "../runtime.js";
import { showGame, showStatus } from "../stage.js";
import { game, setGame } from "../store.js";
import { text } from "../text/language.js";
import { currentStep, showSteps } from "./stepper.js";

/** @import { Figure } from "../../package/lightsout.js" */

/** The most cells that the library will explain. */
const MOST_EXPLAINED = 1024;

const rowView = new BoardView(byId("first-row"), 52);
const choosing = new Task();
/** @type {number[]} */
let firstRow = [];
/** The game that `firstRow` was chosen for. @type {object | undefined} */
let subject;
/** Runs this lesson again. */
let again = () => {};

/** @param {number} column */
function toggle(column) {
  if (column >= firstRow.length) return;
  firstRow = replaced(firstRow, column, 1 - firstRow[column]);
  again();
}

/** @param {Figure[]} figures @param {number} step @param {boolean} works */
function drawStep(figures, step, works) {
  const words = text();
  const [rows] = game().size;
  const { board, marks } = figures[step];
  const presses = flatten(marks ?? []);
  const count = presses.filter(Boolean).length;
  const last = step === figures.length - 1;
  const shown = { ...game(), cells: flatten(board ?? []) };
  showGame(shown, { presses, rows: last ? undefined : [step - 1, step], onLight: toggle });
  if (!last) {
    showStatus(words.rowOf(step + 1, rows), words.presses(count));
    setText("chase-text", step === 0 ? words.chaseFirst : words.chaseRow(step + 1, count));
    return;
  }
  const total = figures.flatMap((figure) => flatten(figure.marks ?? [])).filter(Boolean).length;
  showStatus(works ? words.solved : words.chaseFails, words.presses(total), works ? "good" : "bad");
  setText("chase-text", works ? words.chaseWorked(total) : words.chaseLeft);
}

export const stopChase = () => choosing.stop();

/** @param {AbortSignal} signal */
export async function chase(signal) {
  const { size, states, wrap, pattern, wiring, cells, goal } = game();
  const plain =
    size.length === 2 &&
    states === 2 &&
    wrap === "none" &&
    pattern === "plus" &&
    !wiring &&
    cells.length <= MOST_EXPLAINED &&
    !cells.includes(null);
  byId("chase-controls").hidden = byId("chase-best").hidden = !plain;
  if (subject !== game()) {
    subject = game();
    firstRow = listOf(size[size.length - 1], () => 0);
  }
  if (!plain) {
    showStatus(text().chase);
    setText("lesson-intro", text().cannotChase);
    return;
  }
  rowView.show(
    {
      size: [firstRow.length],
      states,
      pattern,
      cells: firstRow.map(() => 0),
      marks: firstRow,
      kind: "buttons",
    },
    toggle,
  );
  const [board, options] = toArguments(game());
  const { steps } = await quick.call({ signal }, "explain", board, {
    ...options,
    firstRow: firstRow.join(""),
  });
  const figures = steps.find(({ kind }) => kind === "chase")?.figures ?? [];
  const left = flatten(figures[figures.length - 1].board ?? []);
  const works = left.every(
    (cell, light) =>
      cell === (Array.isArray(goal) ? goal[light] : goal === "uniform" ? left[0] : goal),
  );
  showSteps(figures.length, (step) => drawStep(figures, step, works), currentStep());
}

function chooseBest() {
  choosing.start(
    async (signal) => {
      const { presses } = await quick.call(
        { signal },
        "solve",
        ...toArguments(game(), { timeLimit: GLANCE }),
      );
      if (!presses) {
        setText("chase-text", text().noFirstRow);
        return;
      }
      firstRow = /** @type {number[][]} */ (presses)[0];
      again();
    },
    (error) => setText("lesson-error", reason(error)),
  );
}

/** @param {() => void} teach */
export function setUpChase(teach) {
  again = teach;
  onClick("chase-best", chooseBest);
  onClick("chase-random", () => setGame(scrambled(game())));
}

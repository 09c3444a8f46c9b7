// The quiet patterns of the puzzle, one at a time.

import { flatten } from "../../package/grid.js";
import { byId, element, setText, showFigures } from "../dom.js";
import { toPuzzle, withCells } from "../game.js";
import { slow } from "../runtime.js";
import { showGame, showStatus } from "../stage.js";
import { game } from "../store.js";
import { text } from "../text/language.js";
import { bigCount } from "./notation.js";
import { showSteps } from "./stepper.js";

/** The census of pars is not shown, so it gets no time. */
const CENSUS_SECONDS = 0.001;

/** @param {AbortSignal} signal */
export async function quiet(signal) {
  const words = text();
  showFigures(byId("quiet-figures"), []);
  setText("quiet-text", words.solving);
  const analysis = await slow.call({ signal }, "analyze", {
    ...toPuzzle(game()),
    timeLimit: CENSUS_SECONDS,
  });
  const { generators, quiet_patterns: patterns } = analysis;
  showFigures(byId("quiet-figures"), [
    [words.independent, generators],
    [words.solutions, bigCount(analysis.solutions)],
    [
      words.solvableBoards,
      analysis.solvable_one_in === "1"
        ? words.all
        : element("span", {}, "1/", bigCount(analysis.solvable_one_in)),
    ],
  ]);
  setText(
    "quiet-text",
    generators ? words.quietSome(patterns.length, generators) : words.quietNone,
  );
  showStatus(generators ? words.quiet : words.noQuiet);
  showSteps(patterns.length, (step) => {
    showStatus(words.patternOf(step + 1, generators), words.changesNothing, "good");
    showGame(
      withCells(game(), () => 0),
      { presses: flatten(patterns[step]) },
    );
  });
}

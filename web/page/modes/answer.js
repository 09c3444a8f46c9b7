// An answer in words: on the stage's headline and in the answer card.

import { flatten } from "../../package/grid.js";
import { byId, element, setText, showFigures } from "../dom.js";
import { buttonSize, isFree } from "../game.js";
import { showStatus } from "../stage.js";
import { cellName, text } from "../text/language.js";

/**
 * @import { Cells, Game } from "../game.js"
 * @import { Answer, Grid } from "../../package/lightsout.js"
 */

/** What the list would show. It may be thousands long, and is made only while it is open.
 * @type {() => string[]} */
let listed = () => [];

export function showListing() {
  const items = byId("listing").hasAttribute("open") ? listed() : [];
  byId("listing-items").replaceChildren(...items.map((item) => element("li", {}, item)));
}

/** @param {string} title @param {Grid | null} marks @param {number[]} size @param {boolean} buttons */
function offerListing(title, marks, size, buttons) {
  const name = (/** @type {number} */ cell) => cellName(size, cell, buttons);
  listed = () =>
    flatten(marks ?? []).flatMap((times, cell) =>
      times ? [name(cell) + (times > 1 ? ` ×${times}` : "")] : [],
    );
  byId("listing").hidden = !marks;
  setText("listing-title", title);
  showListing();
}

/** The witness's sum on the board, and at the goal. @param {Game} game @param {Cells} weights */
function explainWitness({ cells, goal, states }, weights) {
  /** @param {(light: number) => number | null} state */
  const sum = (state) =>
    weights.map((weight, light) => (weight ?? 0) * (state(light) ?? 0)).reduce((a, b) => a + b);
  const now = sum((light) => cells[light]);
  const wanted =
    goal === "uniform" ? null : sum((light) => (Array.isArray(goal) ? goal[light] : goal));
  return states === 2
    ? text().parityWitness(now, wanted)
    : text().weightedWitness(states, now % states, wanted && wanted % states);
}

/** "2^128" with a raised power. @param {string} count */
export const bigCount = (count) =>
  count
    .replace(/\^(\d+)/g, (_, power) => [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join(""))
    .replaceAll("*", " × ");

/** @param {string} explanation @param {[string, string | number][]} figures */
export function showAnswerCard(explanation, figures = []) {
  setText("explanation", explanation);
  showFigures(byId("answer-figures"), figures);
  byId("listing").hidden = true;
}

/** @param {Game} game @param {Answer} answer */
export function showAnswer(game, { presses, count, proved, lower_bound, solutions, witness }) {
  const words = text();
  if (witness) {
    showStatus(words.noSolution, words.proved, "bad");
    showAnswerCard(explainWitness(game, flatten(witness)));
    offerListing(words.listWitness, witness, game.size, false);
  } else if (count === null) {
    showStatus(words.noSolution, words.proved, "bad");
    showAnswerCard(words.noUniformState);
  } else if (count === 0) {
    showStatus(words.solved);
    showAnswerCard(words.alreadySolved);
  } else {
    const advice = isFree(game) || game.states > 2 ? words.pressCounted : words.pressRinged;
    showStatus(
      words.presses(count),
      proved ? words.provedFewest : words.notProved,
      proved ? "good" : "",
    );
    showAnswerCard(proved ? advice : advice + words.mayBeShorter, [
      proved ? [words.fewest, count] : [words.fewestBetween, `${lower_bound}–${count}`],
      [words.solutions, bigCount(solutions)],
    ]);
    offerListing(words.listPresses, presses, buttonSize(game), isFree(game));
  }
}

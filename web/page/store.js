// The one game that all modes share.

import { fromReading } from "./game.js";
import { library } from "./runtime.js";

/**
 * @import { Game } from "./game.js"
 * @typedef {"board" | "rules" | "view"} Cause What changed: the lights, the puzzle, or neither.
 */

let current = /** @type {Game} */ (fromReading(library.read("10010/10100/01000/01110/11110")));
/** @type {(cause: Cause) => void} */
let listener = () => {};

export const game = () => current;

/** @param {Game} next @param {Cause} cause */
export function setGame(next, cause = "board") {
  current = next;
  listener(cause);
}

/** @param {(cause: Cause) => void} action */
export function onGameChange(action) {
  listener = action;
}

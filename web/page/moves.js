// Changes to a game that the library works out.

import { flatten, nest } from "../package/grid.js";
import { buttonSize, canPress, goalCells, listOf, toArguments } from "./game.js";
import { library } from "./runtime.js";

/** @import { Game } from "./game.js" */

/** The game after each button is pressed as often as `times` says.
 * @param {Game} game @param {(button: number) => number} times @returns {Game} */
export function pressed(game, times) {
  const presses = listOf((game.wiring ?? game.cells).length, (button) =>
    canPress(game, button) ? times(button) : 0,
  );
  const [board, options] = toArguments(game);
  return {
    ...game,
    cells: flatten(library.press(board, nest(presses, buttonSize(game)), options)),
  };
}

/** Throws where the library refuses the rules. @param {Game} game */
export function checked(game) {
  library.read(...toArguments(game));
  return game;
}

/** Random presses away from the goal, so that it can be solved. @param {Game} game */
export function scrambled(game) {
  return pressed({ ...game, cells: goalCells(game) }, () =>
    Math.floor(Math.random() * game.states),
  );
}

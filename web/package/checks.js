// Checks that a value will cross into C unchanged. What it means is for the library to judge.

import { LightsOutError } from "./error.js";

/** @param {string} name @param {string} wanted @returns {never} */
export function refuse(name, wanted) {
  throw new LightsOutError(`${name} must be ${wanted}`);
}

/** @param {string} name @param {unknown} value */
export function whole(name, value, least = 0, most = 2 ** 32 - 1) {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most)
    return value;
  return refuse(name, `a whole number from ${least} to ${most}`);
}

/** @template T @param {string} name @param {T} value @param {string} type @returns {T} */
export const optional = (name, value, type) =>
  value === undefined || typeof value === type ? value : refuse(name, `a ${type}`);

/** A misspelt key would otherwise be ignored in silence.
 * @param {unknown} object @param {string[]} known @param {string} name */
export function onlyKeys(object, known, name) {
  if (typeof object !== "object" || object === null) refuse(name, "an object");
  const unknown = Object.keys(object).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new LightsOutError(
      `${name} cannot have "${unknown.slice(0, 40)}", only ${known.join(", ")}`,
    );
}

/** Arrays go to the library's reader as nested lists, and it checks their shape.
 * @param {string} name @param {unknown} board */
export function boardText(name, board) {
  if (typeof board === "string") return board;
  if (!Array.isArray(board)) refuse(name, "a string or an array");
  return JSON.stringify(plain(name, board));
}

/** JSON would turn NaN, undefined and gaps into null, which is a missing cell.
 * @param {string} name @param {unknown[]} list */
function plain(name, list, depth = 1) {
  if (depth > 8) refuse(name, "nested at most 8 deep");
  for (const cell of list) {
    if (Array.isArray(cell)) plain(name, cell, depth + 1);
    else if (cell !== null && typeof cell !== "boolean")
      whole(`each cell of ${name}`, cell, 0, 255);
  }
  return list;
}

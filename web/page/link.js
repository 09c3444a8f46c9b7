// Links that carry a game. They are a stored format: docs/web.md defines it, and a change to the
// meaning of any part needs a new version.

import { flatten } from "../package/grid.js";
import { fromReading, isFree, listOf, MAX_WIRED } from "./game.js";
import { library } from "./runtime.js";
import { text } from "./text/language.js";

/** @import { Cells, Game } from "./game.js" */

const VERSION = "1";
const DEFAULTS = { mode: "solve", states: "2", wrap: "none", pattern: "plus", goal: "0" };
const KEYS = ["v", ...Object.keys(DEFAULTS), "size", "wiring", "target", "board"];
const MODES = ["solve", "play", "learn"];

/** Rows in the command's one-line form. @param {Cells} cells @param {number} columns @param {number} states */
function oneLine(cells, columns, states) {
  const row = (/** @type {number} */ index) => cells.slice(index * columns, (index + 1) * columns);
  return listOf(cells.length / columns, (index) =>
    row(index)
      .map((cell) => cell ?? "_")
      .join(states > 10 ? "+" : ""),
  ).join("/");
}

/** The part after "#". The board is last, so that a link that is cut short cannot pass for whole.
 * @param {Game} game @param {string} mode */
export function toLink({ size, states, wrap, pattern, wiring, cells, goal }, mode) {
  const columns = size[size.length - 1];
  const fields = {
    v: VERSION,
    mode,
    size: size.join("x"),
    states,
    wrap,
    pattern,
    wiring: wiring && oneLine(wiring.flat(), cells.length, states),
    ...(Array.isArray(goal) ? { target: oneLine(goal, columns, states) } : { goal }),
    board: oneLine(cells, columns, states),
  };
  const defaults = new Map(Object.entries(DEFAULTS));
  return Object.entries(fields)
    .filter(([key, value]) => value !== null && String(value) !== defaults.get(key))
    .map(([key, value]) => `${key}=${value}`)
    .join("&");
}

/** @param {string} part @returns {never} */
function damaged(part) {
  throw new Error(text().badLinkPart(part));
}

/** @param {string} rows @param {Game} game */
function readWiring(rows, game) {
  const buttons = rows.split("/").length;
  const lights = game.cells.length;
  if (Math.max(buttons, lights) > MAX_WIRED) throw new Error(text().tooLarge);
  const { board } = library.read(rows, { size: `${buttons}x${lights}`, states: game.states });
  const wiring = /** @type {Cells[]} */ (board);
  const whole =
    !game.cells.includes(null) &&
    wiring.every((row) => row.every((step) => (step === null) === (row[0] === null)));
  const plain = game.wrap === "none" && game.pattern === "plus";
  return whole && plain && (isFree(game) || buttons === lights) ? wiring : damaged("wiring");
}

/** Throws for a damaged link. @param {string} fragment @returns {{game: Game, mode: string}} */
export function fromLink(fragment) {
  const given = new URLSearchParams(fragment);
  const version = given.get("v") ?? damaged("v");
  if (version !== VERSION) throw new Error(text().linkVersion(version));
  for (const key of given.keys())
    if (!KEYS.includes(key) || given.getAll(key).length > 1) damaged(key);

  /** @type {Record<string, any>} */
  const fields = { ...DEFAULTS, ...Object.fromEntries(given) };
  const {
    mode,
    size = damaged("size"),
    board = damaged("board"),
    wrap,
    pattern,
    wiring,
    target,
  } = fields;
  if (!MODES.includes(mode)) damaged("mode");
  if (!/^(\d+|uniform)$/.test(fields.goal) || Number(fields.goal) >= Number(fields.states))
    damaged("goal");
  const goal = target ?? (fields.goal === "uniform" ? "uniform" : Number(fields.goal));
  const free = wiring !== undefined && !size.includes("x");
  const options = {
    size: free ? `1x${size}` : size,
    states: Number(fields.states),
    wrap,
    pattern,
    goal,
  };

  const reading = library.read(board, options);
  if (!Array.isArray(reading.board)) damaged("board");
  const game = fromReading(free ? { ...reading, board: flatten(reading.board) } : reading);
  if (!game) throw new Error(text().tooLarge);
  return {
    game: wiring === undefined ? game : { ...game, wiring: readWiring(wiring, game) },
    mode,
  };
}

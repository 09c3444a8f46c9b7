// Turns a board and options into a request of the bridge.

import { readerOf } from "./bytes.js";
import { boardText, onlyKeys, optional, refuse, whole } from "./checks.js";
import { LightsOutError } from "./error.js";

/**
 * @import { Bridge } from "./bridge.js"
 * @import { Board, Button, Goal, Options, SolveOptions, Wiring } from "./lightsout.js"
 */

/** @type {(keyof Options)[]} */
const RULES = ["size", "states", "wrap", "pattern"];
export const COMMON_OPTIONS = [...RULES, "preset", "goal", "lit", "timeLimit", "onProgress"];
const WIRING_FIELDS = [
  "version",
  "title",
  "states",
  "lights",
  "light_names",
  "buttons",
  "goal",
  "size",
];
const DEFAULT_SECONDS = 10;

/** @param {Options} options @param {(keyof Options)[]} keys @param {string} source */
function forbid(options, keys, source) {
  const key = keys.find((name) => options[name] !== undefined);
  if (key) throw new LightsOutError(`${key} cannot be given with ${source}, which decides it`);
}

/** @param {Bridge} bridge @param {SolveOptions} options */
export function setOptions(bridge, options) {
  const { c } = bridge;
  const {
    size,
    states = 2,
    wrap = false,
    pattern = "plus",
    preset,
    maxPresses,
    timeLimit = DEFAULT_SECONDS,
  } = options;
  if (typeof timeLimit !== "number" || !(timeLimit > 0))
    refuse("timeLimit", "a number of seconds above 0");
  optional("onProgress", options.onProgress, "function");
  const most = maxPresses === undefined ? -1 : whole("maxPresses", maxPresses);
  c.set_options(
    optional("any", options.any, "boolean") ?? false,
    most,
    timeLimit === Infinity ? 0 : timeLimit,
  );

  const sides = bridge.string(size === undefined ? size : String(size));
  const lit = bridge.string(optional("lit", options.lit, "string"));
  bridge.check(c.set_rules(sides, whole("states", states, 2, 256), lit));
  if (wrap !== false) bridge.check(c.set_wrap(bridge.string(wrap === true ? "all" : String(wrap))));
  if (typeof pattern !== "string")
    bridge.check(c.set_stencil(bridge.string(boardText("pattern", pattern))));
  else if (pattern !== "plus") bridge.check(c.set_pattern(bridge.string(pattern)));
  if (preset === undefined) return;
  forbid(options, RULES, "a preset");
  bridge.check(c.set_preset(bridge.string(String(preset))));
}

/** @param {number[] | Button} given */
function fullButton(given) {
  const button = Array.isArray(given) ? { lights: given } : given;
  onlyKeys(button, ["name", "lights", "steps", "locked"], "a button");
  const { lights, steps = 1, locked = false } = button;
  if (!Array.isArray(lights)) refuse("the lights of a button", "an array");
  if (Array.isArray(steps) && steps.length !== lights.length)
    refuse("steps", "one number, or one for each light");
  return {
    lights: Array.from(lights, (light) => whole("each light of a button", light)),
    steps: lights.map((_, index) =>
      whole("each step", Array.isArray(steps) ? steps[index] : steps, 0, 255),
    ),
    locked: Number(optional("locked", locked, "boolean")),
  };
}

/** @param {Bridge} bridge @param {Wiring} wiring @param {Options} options */
function setWiring(bridge, wiring, options) {
  const { c } = bridge;
  onlyKeys(wiring, WIRING_FIELDS, "a wiring");
  const { version = 1, title, states = options.states ?? 2, lights, goal, size } = wiring;
  const { wrap = false, pattern = "plus" } = options;
  forbid(options, ["size", "preset"], "a wiring");
  if ((wrap && wrap !== "none") || pattern !== "plus")
    forbid(options, ["wrap", "pattern"], "a wiring");
  if (version !== 1) refuse("the version", "1");
  if (!Array.isArray(lights)) refuse("lights", "an array with a state for each light");
  if (!Array.isArray(wiring.buttons)) refuse("buttons", "an array");
  if (size !== undefined && !Array.isArray(size)) refuse("the size of a wiring", "[rows, columns]");

  const buttons = Array.from(wiring.buttons, fullButton);
  const starts = new Uint32Array(buttons.length + 1);
  buttons.forEach((button, index) => (starts[index + 1] = starts[index] + button.lights.length));
  const lists = [
    starts,
    Uint32Array.from(buttons.flatMap((button) => button.lights)),
    Uint8Array.from(buttons.flatMap((button) => button.steps)),
    Uint8Array.from(buttons, (button) => button.locked),
  ].map((list) => bridge.array(list));
  const board = bridge.string(
    boardText("lights", [lights.map((state) => whole("each light", state, 0, 255))]),
  );
  bridge.check(c.set_rules(bridge.string(size?.join("x")), whole("states", states, 2, 256), 0));
  bridge.check(c.set_wiring(board, lights.length, buttons.length, ...lists));
  if (title !== undefined)
    bridge.check(c.set_title(bridge.string(optional("title", title, "string"))));
  setGoal(bridge, goal);
}

/** The library leaves JSON puzzles to its host. @param {Board} board @returns {Board} */
function parsed(board) {
  if (typeof board !== "string" || !/^\s*\{\s*"[^"]*"\s*:/.test(board)) return board;
  try {
    return JSON.parse(board.trim());
  } catch (error) {
    throw new LightsOutError(`the JSON is damaged: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Bridge} bridge @param {Board} given @param {Options} options */
export function setBoard(bridge, given, options) {
  const board = parsed(given);
  if (
    typeof board === "object" &&
    board !== null &&
    !Array.isArray(board) &&
    !ArrayBuffer.isView(board)
  ) {
    setWiring(bridge, board, options);
    return;
  }
  bridge.open(readerOf(boardText("the board", board)));
  bridge.check(bridge.c.read_only_board());
}

/** @param {Bridge} bridge @param {Goal | undefined} goal */
export function setGoal(bridge, goal) {
  const { c } = bridge;
  if (goal === "off" || goal === "on" || goal === "uniform")
    c.set_goal_state(goal === "on", goal === "uniform");
  else if (typeof goal === "number") c.set_goal_state(whole("goal", goal, 0, 255), false);
  else if (goal !== undefined)
    bridge.check(c.set_goal_pattern(bridge.string(boardText("goal", goal))));
}

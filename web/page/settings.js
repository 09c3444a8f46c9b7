// The card that describes the puzzle.

import { byId, element, field, setText } from "./dom.js";
import { fromReading, isFree, listOf, resized, withStates } from "./game.js";
import { checked } from "./moves.js";
import { reason, showError } from "./notice.js";
import { library } from "./runtime.js";
import { game, setGame } from "./store.js";
import { text } from "./text/language.js";

/** @import { Game } from "./game.js" */

/** @param {import("../package/lightsout.js").Reading} reading */
const small = (reading) => /** @type {Game} */ (fromReading(reading));

const STATUES = small(
  library.read(
    {
      states: 4,
      lights: [2, 1, 1, 3],
      buttons: [
        [0, 1],
        [0, 1, 2],
        [1, 2, 3],
        [2, 3],
      ],
    },
    { goal: "uniform" },
  ),
);
const PRESETS = new Map([
  ...library.presets().map((preset) => /** @type {const} */ ([preset.name, small(preset)])),
  ["statues", STATUES],
]);
const PATTERNS = ["plus", "neighbours", "x", "square", "knight", "lines", "hex"];

/** Everything but the lights. @param {Game} shown */
const rulesOf = ({ size, states, wrap, pattern, wiring, goal, cells }) =>
  JSON.stringify([size, states, wrap, pattern, wiring, goal, cells.includes(null)]);

/** @param {string} id @param {string[]} values @param {(value: string) => string} name @param {string} value */
function fillMenu(id, values, name, value) {
  byId(id).replaceChildren(...values.map((each) => element("option", { value: each }, name(each))));
  field(id).value = value;
}

/** @param {Game} shown */
function showMenus(shown) {
  const words = text();
  const { states, goal, wiring, pattern } = shown;
  const preset = [...PRESETS].find(([, other]) => rulesOf(other) === rulesOf(shown))?.[0];
  fillMenu(
    "preset",
    [...(preset ? [] : ["custom"]), ...PRESETS.keys()],
    (name) => words.presets[name] ?? name,
    preset ?? "custom",
  );
  const patterns = [...PATTERNS, ...(pattern === "cube" ? [pattern] : []), "wired"];
  fillMenu("pattern", patterns, (name) => words.patterns[name], wiring ? "wired" : pattern);
  fillMenu("wrap", Object.keys(words.wraps), (name) => words.wraps[name], shown.wrap);
  const goalName = (/** @type {string} */ name) =>
    words.goals[name] ?? words.allIn(Number(name), states);
  fillMenu(
    "goal",
    [...listOf(states, String), "uniform", "drawn"],
    goalName,
    Array.isArray(goal) ? "drawn" : String(goal),
  );
}

let shownKey = "";

export function showSettings() {
  const shown = game();
  const key = rulesOf(shown) + text().name;
  if (key === shownKey) return;
  shownKey = key;
  const { size, wiring } = shown;
  const free = isFree(shown);
  showMenus(shown);
  setText("rows-name", free ? text().buttons : text().rows);
  setText("columns-name", free ? text().toolLights : text().columns);
  field("rows").value = String(free ? wiring?.length : size[size.length - 2]);
  field("columns").value = String(size[size.length - 1]);
  field("states").value = String(shown.states);
  field("rows").disabled = field("columns").disabled =
    !free && (size.length > 2 || wiring !== null);
  field("wrap").disabled = wiring !== null || shown.pattern === "cube";
  for (const id of ["rows", "columns", "states"]) showError("settings-error", id, "");
}

/** @param {Game} old @param {string} name @returns {Game} */
function withPattern(old, name) {
  if (name === "wired") return STATUES;
  const flat =
    old.size.length === 2 ? old : { ...old, size: [5, 5], cells: listOf(25, () => 0), goal: 0 };
  return { ...flat, wiring: null, pattern: /** @type {Game["pattern"]} */ (name) };
}

/** @param {Game} old @param {string} name @returns {Game} */
function withGoal(old, name) {
  if (name === "drawn") return { ...old, goal: old.cells.map(() => 0) };
  return { ...old, goal: name === "uniform" ? name : Number(name) };
}

/** @type {Record<string, (old: Game, value: string) => Game>} */
const CHANGES = {
  preset: (old, name) => PRESETS.get(name) ?? old,
  rows: (old, rows) => resized(old, Number(rows), old.size[old.size.length - 1]),
  columns: (old, columns) => resized(old, old.wiring?.length ?? old.size[0], Number(columns)),
  states: (old, states) => withStates(old, Number(states)),
  pattern: withPattern,
  wrap: (old, wrap) => ({ ...old, wrap: /** @type {Game["wrap"]} */ (wrap) }),
  goal: withGoal,
};

/** A change that is refused leaves the game as it was. @param {string} id */
function apply(id) {
  const { validity, min, max, value } = field(id);
  showError("settings-error", id, validity.valid ? "" : text().between(min, max));
  if (!validity.valid) return;
  try {
    setGame(checked(CHANGES[id](game(), value)), "rules");
  } catch (error) {
    shownKey = "";
    showSettings();
    setText("settings-error", reason(error));
  }
}

export function setUpSettings() {
  for (const id of Object.keys(CHANGES)) byId(id).addEventListener("change", () => apply(id));
}

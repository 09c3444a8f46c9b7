// The card that takes a board as text.

import { byId, field, onSubmit, setText } from "./dom.js";
import { fromReading } from "./game.js";
import { checked } from "./moves.js";
import { reason, showError } from "./notice.js";
import { library } from "./runtime.js";
import { game, setGame } from "./store.js";
import { text } from "./text/language.js";

/** @import { Game } from "./game.js" */

/** The text gives the size. Where it cannot, the size on the page stands in for --size.
 * @param {string} pasted @param {Game} old */
function read(pasted, old) {
  const options = { states: old.states, lit: field("lit").value.trim() || undefined };
  try {
    return library.read(pasted, options);
  } catch (error) {
    try {
      return library.read(pasted, { ...options, size: old.size.join("x") });
    } catch {
      throw error;
    }
  }
}

/** A plain board takes as much of the old puzzle as fits it. @param {Game} old @param {Game} fresh @returns {Game} */
function merged(old, fresh) {
  if (fresh.wiring) return fresh;
  const fits =
    old.size.length === 2
      ? old.size.join() === fresh.size.join()
      : old.cells.length === fresh.cells.length;
  if (fits && !(old.wiring && fresh.cells.includes(null))) return { ...old, cells: fresh.cells };
  if (old.size.length !== fresh.size.length || old.pattern === "cube") return fresh;
  return {
    ...fresh,
    wrap: old.wrap,
    pattern: old.pattern,
    goal: Array.isArray(old.goal) ? 0 : old.goal,
  };
}

function take() {
  setText("paste-done", "");
  try {
    const reading = read(field("paste-text").value, game());
    const fresh = fromReading(reading);
    if (!fresh) throw new Error(text().tooLarge);
    setGame(checked(merged(game(), fresh)), "rules");
    showError("paste-error", "paste-text", "");
    setText("paste-done", text().pasted(reading.title, game().size.join(" × ")));
  } catch (error) {
    showError("paste-error", "paste-text", text().notRead(reason(error)));
  }
}

export function setUpPaste() {
  onSubmit("paste", take);
  byId("paste-text").addEventListener("input", (event) => {
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") take();
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const typing = /** @type {Element} */ (target).matches("textarea, input:not([type=radio])");
    if (typing || byId("paste").offsetParent === null) return;
    field("paste-text").value = clipboardData?.getData("text") ?? "";
    take();
    if (byId("paste-error").textContent) byId("paste").scrollIntoView({ block: "nearest" });
  });
}

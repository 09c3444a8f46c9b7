// Joins the parts: the shared game, the mode that shows it, and the address that carries it.

import { byId, choose, chosen, onClick } from "./dom.js";
import { fromLink, toLink } from "./link.js";
import * as learn from "./modes/learn.js";
import * as play from "./modes/play.js";
import * as solve from "./modes/solve.js";
import { reason, showNotice, showToast } from "./notice.js";
import { setUpPaste } from "./paste.js";
import { setUpSettings, showSettings } from "./settings.js";
import { game, onGameChange, setGame } from "./store.js";
import { switchLanguage, text } from "./text/language.js";

/** @import { Cause } from "./store.js" */

/** @type {Record<string, {setUp(): void, show(cause: Cause): void, stop(): void}>} */
const MODES = { solve, play, learn };
/** Milliseconds. Browsers limit how often a page may change its address. */
const ADDRESS_DELAY = 300;
let addressTimer = 0;

const updateAddress = () => history.replaceState(null, "", `#${toLink(game(), chosen("mode"))}`);

/** @param {Cause} cause */
function show(cause) {
  const current = chosen("mode");
  for (const part of document.querySelectorAll("[data-mode]")) {
    part.classList.toggle("current", part.getAttribute("data-mode") === current);
  }
  for (const [name, mode] of Object.entries(MODES)) if (name !== current) mode.stop();
  showSettings();
  MODES[current].show(cause);
}

/** @param {Cause} cause */
function changed(cause) {
  show(cause);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(updateAddress, ADDRESS_DELAY);
}

/** @param {string} address @returns {boolean} Whether it held a game. */
function openLink(address) {
  const fragment = new URL(address).hash.slice(1);
  clearTimeout(addressTimer);
  if (!fragment) return false;
  try {
    const link = fromLink(fragment);
    showNotice("");
    choose("mode", link.mode);
    setGame(link.game, "view");
    return true;
  } catch (error) {
    showNotice(text().badLink(reason(error, false)));
    return false;
  }
}

async function share() {
  updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    showToast(text().copied);
  } catch {
    showToast(text().notCopied);
  }
}

export function start() {
  for (const mode of Object.values(MODES)) mode.setUp();
  setUpSettings();
  setUpPaste();
  onGameChange(changed);
  byId("mode").addEventListener("change", () => changed("view"));
  onClick("share", share);
  onClick("language", () => {
    switchLanguage();
    show("view");
  });
  addEventListener("hashchange", ({ newURL }) => openLink(newURL));
  if (!openLink(location.href)) show("view");
}

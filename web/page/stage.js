// The dark panel that every mode draws on: a headline, the lights and, apart, any free buttons.

import { BoardView } from "./board-view.js";
import { byId, onClick, setAttributes, setText } from "./dom.js";
import { buttonSize, isFree } from "./game.js";

/**
 * @import { Cells, Game } from "./game.js"
 * @typedef {object} Scene
 * @property {Cells} [presses]
 * @property {Cells} [witness]
 * @property {number[]} [rows] The rows to bring forward.
 * @property {(light: number) => void} [onLight] What a tap on a light does, where it is not a press.
 * @property {(button: number) => void} [onButton]
 * @property {boolean} [draggable]
 */

const lights = new BoardView(byId("board"), 128);
const buttons = new BoardView(byId("buttons"), 76);

const offerZoom = () => (byId("zoom").hidden = !lights.cramped);
addEventListener("resize", offerZoom);
onClick("zoom", () => {
  lights.zoomed = !lights.zoomed;
  setAttributes(byId("zoom"), { "aria-pressed": lights.zoomed });
  lights.redraw();
});

/** @param {string} headline @param {"good" | "won" | "bad" | ""} tone */
export function showStatus(headline, badge = "", tone = "") {
  setText("headline", headline);
  setText("badge", badge);
  byId("badge").dataset.tone = tone;
  byId("stage").classList.toggle("won", tone === "won");
}

/** @param {Game} game @param {Scene} scene */
export function showGame(game, { presses, witness, rows, onLight, onButton, draggable } = {}) {
  const { size, states, pattern, cells, wiring } = game;
  const free = isFree(game);
  const marks = witness ?? (free ? undefined : presses);
  const tap = onLight ?? (free ? undefined : onButton);
  byId("button-area").hidden = !free;
  lights.show(
    { size, states, pattern, cells, marks, mark: witness ? "witness" : "press", rows, draggable },
    tap,
  );
  if (free && wiring) {
    buttons.show(
      {
        size: buttonSize(game),
        states,
        pattern,
        cells: wiring.map(([step]) => step && 0),
        marks: presses,
        kind: "buttons",
      },
      onButton,
    );
  }
  offerZoom();
}

/** Brings a button into view, and under the keyboard's cursor. @param {Game} game @param {number} button */
export const pointAt = (game, button) => (isFree(game) ? buttons : lights).point(button);

// Takes the request's puzzle back out of the bridge, as plain data.

import { nest } from "./grid.js";

/**
 * @import { Bridge } from "./bridge.js"
 * @import { Pattern, Reading, Wrap } from "./lightsout.js"
 */

/** @param {Bridge} bridge */
function takeSize({ c }) {
  const size = [];
  while (c.side(size.length)) size.push(c.side(size.length));
  return size;
}

/** The board that the bridge has just given. @param {Bridge} bridge @param {number} succeeded */
export function takeGrid(bridge, succeeded) {
  return nest(
    bridge.takeCells(succeeded).map((cell) => (cell < 0 ? null : cell)),
    takeSize(bridge),
  );
}

/** @param {Bridge} bridge @param {number} button */
function takeButton(bridge, button) {
  if (bridge.c.is_locked(button)) return { lights: [], steps: [], locked: true };
  const effect = bridge.takeCells(bridge.c.give_effect(button));
  return {
    lights: effect.flatMap((step, light) => (step ? [light] : [])),
    steps: effect.filter(Boolean),
  };
}

/** @param {Bridge} bridge */
function takeWiring(bridge) {
  const { c } = bridge;
  const size = takeSize(bridge);
  const lights = bridge.takeCells(c.give_board());
  const buttons = Array.from({ length: c.wired_buttons() }, (_, button) =>
    takeButton(bridge, button),
  );
  return { states: c.states(), lights, buttons, ...(size.length > 1 && { size }) };
}

/** @param {Bridge} bridge */
function takeGoal(bridge) {
  const { c } = bridge;
  if (c.has_goal_pattern()) return takeGrid(bridge, c.give_goal_pattern());
  return c.goal_state() < 0 ? "uniform" : c.goal_state();
}

/** @param {Bridge} bridge @returns {Reading} */
export function takeReading(bridge) {
  const { c } = bridge;
  return {
    title: c.title() ? bridge.stringAt(c.title()) : null,
    board: c.wired_buttons() ? takeWiring(bridge) : takeGrid(bridge, c.give_board()),
    options: {
      states: c.states(),
      wrap: /** @type {Wrap} */ (bridge.stringAt(c.wrap())),
      pattern: /** @type {Pattern} */ (bridge.stringAt(c.pattern())),
      goal: takeGoal(bridge),
    },
  };
}

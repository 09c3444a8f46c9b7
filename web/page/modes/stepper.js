// Back, Next and the slider between them.

import { byId, field, onClick, setAttributes, setEnabled } from "../dom.js";

/** @type {(step: number) => void} */
let draw = () => {};

export const currentStep = () => Number(field("step").value);

/** @param {number} step */
function goTo(step) {
  field("step").value = String(step);
  setEnabled("step-back", currentStep() > 0);
  setEnabled("step-next", currentStep() < Number(field("step").max));
  draw(currentStep());
  setAttributes(byId("step"), { "aria-valuetext": byId("headline").textContent ?? "" });
}

/** @param {number} count @param {(step: number) => void} drawStep */
export function showSteps(count, drawStep, step = 0) {
  draw = drawStep;
  byId("stepper").hidden = count < 2;
  field("step").max = String(Math.max(count - 1, 0));
  if (count > 0) goTo(step);
}

export function setUpStepper() {
  onClick("step-back", () => goTo(currentStep() - 1));
  onClick("step-next", () => goTo(currentStep() + 1));
  byId("step").addEventListener("input", () => goTo(currentStep()));
}

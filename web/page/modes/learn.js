// Learn: three lessons about the shared game.

import { byId, chosen, setText } from "../dom.js";
import { Task } from "../engine.js";
import { reason } from "../notice.js";
import { showGame, showStatus } from "../stage.js";
import { game } from "../store.js";
import { text } from "../text/language.js";
import { chase, setUpChase, stopChase } from "./chase.js";
import { compare } from "./compare.js";
import { quiet } from "./quiet.js";
import { setUpStepper, showSteps } from "./stepper.js";
import { showWorking, stopWorking } from "./working.js";

/** @type {Record<string, (signal: AbortSignal) => Promise<void>>} */
const LESSONS = { chase, quiet, compare };
const task = new Task();

function teach() {
  setText("lesson-error", "");
  task.start(LESSONS[chosen("lesson")], (error) => {
    showStatus(text().noAnswer);
    setText("lesson-error", reason(error));
  });
}

export function show() {
  const lesson = chosen("lesson");
  for (const name of Object.keys(LESSONS)) byId(`${name}-lesson`).hidden = name !== lesson;
  byId("working-card").hidden = lesson !== "chase";
  setText("lesson-intro", text().intros[lesson]);
  showStatus(text().solving);
  showGame(game());
  showSteps(0, () => {});
  stopChase();
  showWorking();
  teach();
}

export function stop() {
  task.stop();
  stopChase();
  stopWorking();
}

export function setUp() {
  setUpStepper();
  setUpChase(teach);
  byId("working").addEventListener("toggle", showWorking);
  byId("lesson").addEventListener("change", show);
}

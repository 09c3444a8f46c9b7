// The textbook methods side by side, on the board in hand.

import { byId, element } from "../dom.js";
import { toArguments } from "../game.js";
import { slow } from "../runtime.js";
import { showStatus } from "../stage.js";
import { game } from "../store.js";
import { text } from "../text/language.js";
import { withPowers } from "./notation.js";

const SECONDS_EACH = 1;
/** Browsers blur their clocks, so a shorter time says nothing. */
const LEAST_SECONDS = 0.001;

/** @param {number} seconds */
const duration = (seconds) =>
  seconds < LEAST_SECONDS ? "< 1 ms" : `${Math.round(seconds * 1000)} ms`;

/** @param {import("../../package/lightsout.js").MethodResult} method */
function tableRow({ name, complexity, skipped, tries, seconds }) {
  const words = text();
  const title = element(
    "th",
    { scope: "row" },
    words.methods[name] ?? name,
    element("small", { lang: "en" }, name === "auto" ? "" : withPowers(complexity)),
  );
  if (skipped)
    return element(
      "tr",
      {},
      title,
      element("td", { colspan: "2", class: "muted", title: skipped }, words.skipped),
    );
  const figures = [
    tries ? tries.mean.toLocaleString("en") : "–",
    seconds ? duration(seconds.mean) : "–",
  ];
  return element("tr", {}, title, ...figures.map((figure) => element("td", {}, figure)));
}

/** @param {AbortSignal} signal */
export async function compare(signal) {
  byId("methods").replaceChildren();
  const { methods, agreed } = await slow.call(
    { signal },
    "compare",
    ...toArguments(game(), { timeLimit: SECONDS_EACH }),
  );
  const words = text();
  const ran = methods.filter(({ skipped }) => !skipped).length;
  byId("methods").replaceChildren(...methods.map(tableRow));
  showStatus(
    words.methodsRan(ran),
    ran < 2 ? "" : agreed ? words.agree : words.disagree,
    agreed ? "good" : "bad",
  );
}

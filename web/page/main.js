// The entry point. What comes before the library is loaded must work in any browser.

import { byId, onClick } from "./dom.js";
import { showNotice } from "./notice.js";
import { text, translate } from "./text/language.js";
import { setUpTheme } from "./theme.js";

setUpTheme();
translate();
onClick("notice-close", () => showNotice(""));
import("./app.js").then(
  ({ start }) => {
    byId("main").hidden = byId("footer").hidden = false;
    start();
  },
  (error) => showNotice(text().cannotStart(error.message)),
);

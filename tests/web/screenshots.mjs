// Pictures of each mode, to be looked at after a change. docs/images/page.png is
// desktop-en-light-solve.png.

import { fromRoot, launchBrowser, pageUrl } from "./support.mjs";

const SCREENS = {
  desktop: { viewport: { width: 1200, height: 744 }, deviceScaleFactor: 1.5 },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true },
};

const browser = await launchBrowser();
for (const [name, screen] of Object.entries(SCREENS)) {
  for (const [locale, colorScheme] of [
    ["en", "light"],
    ["zh-CN", "dark"],
  ]) {
    const page = await browser.newPage({ ...screen, locale, colorScheme });
    await page.goto(pageUrl());
    for (const mode of ["solve", "play", "learn"]) {
      await page.check(`input[value="${mode}"]`);
      await page.locator("#badge:not(:empty)").waitFor();
      const path = fromRoot(`build/screenshots/${name}-${locale}-${colorScheme}-${mode}.png`);
      await page.screenshot({ path, fullPage: name === "phone" });
    }
    await page.close();
  }
}
await browser.close();

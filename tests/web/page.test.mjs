// The page in Chromium, opened from disk with no network.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import {
  filledLink,
  installPackage,
  launchBrowser,
  PAGE,
  pageUrl,
  seededRandom,
} from "./support.mjs";

const ALL_LIT = "v=1&size=5x5&board=11111/11111/11111/11111/11111";

/** One board, as people write it. */
const FORMS = [
  "\ufeff1 1 0 \r\n0 1 1\r\n\r\n",
  "1 | 1 | 0 |\n0 | 1 | 1 |",
  "2 3\n110\n011",
  '"1";"1";"0"\n"0";"1";"1"',
  "1\t1\t0\n0\t1\t1",
  "１１０\n０１１",
  "np.array([[1, 1, 0],\n [0, 1, 1]])",
  "[[1 1 0]\n [0 1 1]]",
  "{{True, TRUE, false}, {false, true, true}}",
  '{"110", "011"}',
  "board = [1 1 0; 0 1 1];",
  "xx-|-xx",
  "OO.\n.OO",
  "**~\n~**",
  "##·\n·##",
  "💡💡⚫\n⚫💡💡",
  "XXO\nOXX",
  "P1\n3 2\n1 1 0\n0 1 1",
];

/** Waits until an element's text matches. */
async function sees(page, selector, wanted) {
  const matches = ([where, source]) =>
    new RegExp(source).test(document.querySelector(where).textContent);
  await page.waitForFunction(matches, [selector, wanted.source]).catch(async () => {
    assert.match(await page.textContent(selector), wanted);
  });
}

async function tap(page, view, [row, column], [rows, columns]) {
  const canvas = page.locator(`${view} canvas`);
  const { width, height } = await canvas.boundingBox();
  await canvas.click({
    position: { x: ((column + 0.5) * width) / columns, y: ((row + 0.5) * height) / rows },
  });
}

const choose = (page, value) => page.check(`input[value="${value}"]`);

async function enter(page, selector, value) {
  await page.fill(selector, String(value));
  await page.press(selector, "Tab");
}

async function paste(page, text) {
  await page.fill("#paste-text", text);
  await page.click("#paste button");
}

async function link(page) {
  await page.click("#share");
  return new URL(page.url()).hash.slice(1);
}

/** Changes the link of the open page, and waits until the page has seen it. */
const follow = (page, fragment) =>
  page.evaluate(
    (hash) =>
      new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = hash;
      }),
    fragment,
  );

/** Runs in the page. Each pair of numbers picks a visible control, and what to do with it. */
async function useAtRandom(choices) {
  for (const [which, how] of choices) {
    const controls = [
      ...document.querySelectorAll("#mode input, main :is(button, input, select, summary, .grid)"),
    ].filter((control) => control.offsetParent && !control.disabled);
    const control = controls[which % controls.length];
    if (control.matches(".grid")) {
      for (const key of [["ArrowRight", "ArrowDown", "Home", "End"][how % 4], " "])
        control.dispatchEvent(new KeyboardEvent("keydown", { key }));
    } else if (control.matches("select, [type=number]")) {
      control.value = control.options?.[how % control.length].value ?? how % 13;
      control.dispatchEvent(new Event("change"));
    } else control.click();
    await new Promise((done) => setTimeout(done, how % 8));
  }
}

const CASES = {
  async "fixed links of version 1 open, and are written back the same"(open) {
    const page = await open();
    const links = [
      [ALL_LIT, /^15 presses$/],
      ["v=1&size=3x3&states=3&wrap=rows&pattern=x&goal=2&board=121/212/121", /^1 press$/],
      ["v=1&size=2x3&target=1_0/100&board=0_0/010", /^1 press$/],
      ["v=1&size=1x2&states=12&board=11+11", /^1 press$/],
      ["v=1&size=4&states=4&wiring=1100/1110/0111/0011&goal=uniform&board=2113", /^3 presses$/],
      ["v=1&size=2x1x2&board=11/10", /^1 press$/],
      ["v=1&mode=play&size=3x3&board=010/111/010", /^0 presses$/],
    ];
    for (const [fragment, headline] of links) {
      await follow(page, fragment);
      await sees(page, "#headline", headline);
      assert.equal(await link(page), fragment);
    }
  },

  async "a damaged link says so, and keeps the board"(open) {
    const page = await open(ALL_LIT);
    const damaged = [
      "v=2&size=1x1&board=1",
      "size=1x1&board=1",
      ALL_LIT.slice(0, -1),
      ALL_LIT.slice(0, -6),
      "v=1&size=2x2",
      "v=1&size=2x2&board=12/00",
      "v=1&size=2x2&pattern=star&board=11/11",
      "v=1&size=2x2&goal=5&board=11/11",
      "v=1&size=2x2&colour=red&board=11/11",
      "v=1&size=2x2&wiring=1100&board=11/11",
      "v=1&size=99999999x99999999&board=1",
      "%%%",
      filledLink(101, 0),
    ];
    for (const fragment of damaged) {
      await follow(page, fragment);
      assert.match(await page.innerText("#notice"), /cannot be opened/, fragment);
      assert.equal(await link(page), ALL_LIT);
    }
  },

  async "the listed presses, tapped in, solve the board"(open) {
    const page = await open(ALL_LIT);
    await sees(page, "#badge", /Proved fewest/);
    await page.click("#listing summary");
    await sees(page, "#listing-items", /row/);
    const cells = await page.locator("#listing-items li").allTextContents();
    assert.equal(cells.length, 15);
    await choose(page, "press");
    for (const cell of cells)
      await tap(
        page,
        "#board",
        cell.match(/\d+/g).map((number) => number - 1),
        [5, 5],
      );
    await sees(page, "#headline", /^Solved$/);
  },

  async "the canvas shows the lights and the presses"(open) {
    const page = await open("v=1&size=3x3&board=010/111/010");
    await sees(page, "#headline", /^1 press$/);
    const pixel = (x, y) =>
      page.$eval(
        "#board canvas",
        (canvas, at) => [
          ...canvas
            .getContext("2d")
            .getImageData(...at.map((share) => (share * canvas.width) / 3), 1, 1).data,
        ],
        [x, y],
      );
    const [dark, lit, ring] = [
      await pixel(0.5, 0.5),
      await pixel(1.7, 0.5),
      await pixel(1.68, 1.5),
    ];
    assert.ok(
      dark[0] < 80 && lit[0] > 200 && ring[2] > 200 && ring[0] < 150,
      `${dark} ${lit} ${ring}`,
    );
  },

  async "the keyboard edits, a screen reader is told, and an unsolvable board is explained"(open) {
    const page = await open(filledLink(5, 0));
    await page.getByRole("grid", { name: "Board" }).focus();
    for (const key of [
      "ArrowDown",
      "ArrowRight",
      "ArrowRight",
      "ArrowLeft",
      "ArrowUp",
      "ArrowUp",
      "Space",
    ])
      await page.keyboard.press(key);
    await sees(page, "#headline", /No solution/);
    await sees(page, "#explanation", /even number.*1 lit.*needs 0/);
    assert.equal(
      await page.getByRole("gridcell", { name: "row 1, column 2, on, marked" }).count(),
      1,
    );
    assert.doesNotMatch(
      await page.locator("body").ariaSnapshot(),
      /- (button|radio|combobox|textbox|spinbutton|slider)\b(?! ")/,
    );
  },

  async "the settings change the puzzle"(open) {
    const page = await open(filledLink(2, 1));
    await enter(page, "#rows", 3);
    await enter(page, "#states", 3);
    await page.selectOption("#wrap", "all");
    await page.selectOption("#pattern", "square");
    await choose(page, "holes");
    await tap(page, "#board", [2, 1], [3, 2]);
    await page.selectOption("#goal", "drawn");
    await tap(page, "#board", [0, 0], [3, 2]);
    const wanted = "v=1&size=3x2&states=3&wrap=all&pattern=square&target=10/00/0_&board=11/11/0_";
    assert.equal(await link(page), wanted);
    await enter(page, "#rows", 101);
    await sees(page, "#settings-error", /1 to 100/);
    assert.equal(await link(page), wanted);
  },

  async "every preset solves a random board, and survives its link"(open) {
    const page = await open();
    const names = await page.$$eval("#preset option", (options) =>
      options.map(({ value }) => value),
    );
    assert.equal(names.length, 9);
    for (const name of names) {
      await page.selectOption("#preset", name);
      await page.click("#random");
      await link(page);
      await page.reload();
      await sees(page, "#headline", /press|Solved/);
      assert.equal(await page.inputValue("#preset"), name);
    }
  },

  async "buttons are wired by hand"(open) {
    const page = await open();
    await page.selectOption("#preset", "statues");
    await sees(page, "#headline", /^3 presses$/);
    await tap(page, "#wiring", [1, 4], [5, 5]);
    await tap(page, "#buttons", [0, 0], [1, 4]);
    assert.match(await link(page), /wiring=1101\/1110\/0111\/0011.*board=3210/);
  },

  async "a paste is read, a bad one keeps the board, and a name stays text"(open) {
    const page = await open(ALL_LIT);
    for (const [bad, message] of [
      ["0110\n011\n0000", /Line 2/],
      ["XO\nOX", /Lit symbols/],
      ["", /board/],
      ['{"lights": [', /JSON/],
    ]) {
      await paste(page, bad);
      await sees(page, "#paste-error", message);
      assert.equal(await link(page), ALL_LIT);
    }
    for (const form of [...FORMS, "<b>Level</b> & co\n110\n011"]) {
      await page.click("#clear");
      await page.fill("#lit", form.includes("X") ? "X" : "");
      await paste(page, form);
      assert.equal(await link(page), "v=1&size=2x3&board=110/011", form);
    }
    await sees(page, "#paste-done", /<b>Level<\/b> & co/);
    await paste(page, "2x2:edb7,8");
    assert.equal(await link(page), "v=1&size=2x2&wiring=1110/1101/1011/0111&board=10/00");
  },

  async "a long search leaves the page alive, and can be stopped"(open) {
    const page = await open(filledLink(79, 1));
    await sees(page, "#badge", /Best so far/);
    await page.click("#stop");
    await page.click("#longer");
    await page.waitForSelector("#stop");
    await follow(page, ALL_LIT);
    await sees(page, "#headline", /^15 presses$/);
    assert.ok(await page.isHidden("#stop"));
  },

  async "hints stay optimal after a wrong press"(open) {
    const page = await open("v=1&mode=play&size=5x5&board=00000/00100/01110/00100/00000");
    await sees(page, "#badge", /^Par 1$/);
    await tap(page, "#board", [4, 4], [5, 5]);
    await page.click("#undo");
    await tap(page, "#board", [0, 0], [5, 5]);
    for (const left of [/takes 2 presses/, /takes 1 press\./]) {
      await page.click("#hint");
      await sees(page, "#play-text", left);
      await page.press("#board .grid", "Enter");
    }
    await sees(page, "#play-text", /Solved in 3 presses. It can be done in 1/);
  },

  async "a new board has the chosen par, and an impossible par is refused"(open) {
    const page = await open(ALL_LIT);
    await choose(page, "play");
    await page.fill("#par", "16");
    await page.press("#par", "Enter");
    await sees(page, "#par-error", /15|16/);
    await page.fill("#par", "9");
    await page.press("#par", "Enter");
    await sees(page, "#badge", /^Par 9$/);
    await choose(page, "solve");
    await sees(page, "#headline", /^9 presses$/);
  },

  async "the three lessons"(open) {
    const page = await open(`${ALL_LIT}&mode=learn`);
    for (let row = 1; row <= 5; row++) {
      await sees(page, "#headline", new RegExp(`Row ${row} of 5`));
      await page.click("#step-next");
    }
    await sees(page, "#headline", /Lights are left/);
    for (const column of [0, 1]) await tap(page, "#first-row", [0, column], [1, 5]);
    await sees(page, "#chase-text", /solves the board in 15 presses/);
    await tap(page, "#first-row", [0, 2], [1, 5]);
    await sees(page, "#headline", /Lights are left/);
    await page.click("#chase-best");
    await sees(page, "#headline", /Solved/);
    await page.click("#working summary");
    await sees(page, "#working-text", /The fewest: 15 presses/);
    assert.ok((await page.locator("#working canvas").count()) > 5);
    await choose(page, "quiet");
    await sees(page, "#headline", /Pattern 1 of 2/);
    await choose(page, "compare");
    await sees(page, "#badge", /Same answer/);
  },

  async "random use raises no error, and always leaves a link that opens"(open) {
    const page = await open();
    const random = seededRandom(Number(process.env.SEED ?? 1));
    for (let round = 0; round < 6; round++) {
      await page.evaluate(
        useAtRandom,
        Array.from({ length: 60 }, () => [random(1000), random(1000)]),
      );
      const fragment = await link(page);
      await follow(page, `${fragment}&`);
      assert.ok(await page.isHidden("#notice"), fragment);
    }
  },

  async "a Chinese phone in the dark gets all three, and nothing overflows"(open) {
    const phone = {
      locale: "zh-CN",
      colorScheme: "dark",
      viewport: { width: 320, height: 640 },
      hasTouch: true,
    };
    const page = await open(ALL_LIT, phone);
    await sees(page, "#headline", /^15 步$/);
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    await page.tap("#board canvas");
    assert.match(await link(page), /11011/);
    for (const language of ["zh-Hans", "en"]) {
      assert.equal(await page.getAttribute("html", "lang"), language);
      for (const mode of ["solve", "play", "learn"]) {
        await choose(page, mode);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, mode);
        assert.equal(await page.locator("[data-text]:empty").count(), 0);
      }
      await page.click("#language");
    }
  },
};

async function checkServed(browser) {
  const { folder } = await installPackage();
  const files = {
    "/": ["text/html", readFileSync(PAGE)],
    "/blank": ["text/html", ""],
    "/lightsout.js": [
      "text/javascript",
      readFileSync(join(folder, "node_modules/lightsout/lightsout.js")),
    ],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? files["/blank"];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const page = await browser.newPage();
  try {
    const origin = `http://127.0.0.1:${server.address().port}`;
    await page.goto(`${origin}/#${ALL_LIT}`);
    await sees(page, "#headline", /^15 presses$/);
    await page.goto(`${origin}/blank`);
    assert.equal(
      await page.evaluate(async () => (await import("/lightsout.js")).solve("111/111/111").count),
      5,
    );
  } finally {
    await page.close();
    server.close();
  }
}

async function check(browser, run) {
  const faults = [];
  let context;
  try {
    await run(async (fragment, options) => {
      context = await browser.newContext({ offline: true, locale: "en", ...options });
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on(
        "request",
        (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
      );
      await page.goto(pageUrl(fragment));
      await page.waitForSelector("#main");
      return page;
    });
  } finally {
    await context?.close();
  }
  assert.deepEqual(faults, []);
}

test("the page is under 400 KB", () => assert.ok(statSync(PAGE).size < 400_000));

test("in Chromium", async (t) => {
  const browser = await launchBrowser();
  try {
    for (const [name, run] of Object.entries(CASES)) await t.test(name, () => check(browser, run));
    await t.test("the page and the package work from a static host", () => checkServed(browser));
  } finally {
    await browser.close();
  }
});

// What the tests of the page and the package share.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const COMMAND = process.env.LIGHTSOUT ?? fromRoot("build/lightsout");
export const PAGE = fromRoot("build/lightsout.html");

/** What the native command prints. */
export function command(args, input = "") {
  const { stdout, stderr, status, error } = spawnSync(COMMAND, args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (error || status === 2) throw error ?? new Error(stderr);
  return stdout;
}

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Installs the packed file in an empty folder, and imports it by name from there. */
export async function installPackage() {
  const folder = mkdtempSync(join(tmpdir(), "lightsout-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const packed = readdirSync(fromRoot("build")).find((name) => /^lightsout-.*\.tgz$/.test(name));
  execFileSync("npm", [
    "install",
    "--prefix",
    folder,
    "--offline",
    "--no-audit",
    "--no-fund",
    fromRoot(`build/${packed}`),
  ]);
  writeFileSync(join(folder, "entry.mjs"), 'export * from "lightsout";');
  return { folder, lightsout: await import(pathToFileURL(join(folder, "entry.mjs"))) };
}

/** The Chromium that $CHROMIUM names, or else the one on the path. */
export function launchBrowser() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("no Chromium is on the path; install it or set CHROMIUM");
  const { chromium } = createRequire(fromRoot("web/package.json"))("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export const pageUrl = (link = "") => `${pathToFileURL(PAGE)}${link && `#${link}`}`;

export const filledLink = (side, cell) =>
  `v=1&size=${side}x${side}&board=${Array(side).fill(String(cell).repeat(side)).join("/")}`;

/** A small seeded generator of whole numbers below a bound. */
export function seededRandom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const gridOf = (rows, columns, make) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (__, column) => make(row, column)),
  );

export const gridText = (grid) =>
  grid.map((row) => `${row.map((cell) => cell ?? "_").join("")}\n`).join("");

// Usage: node package.mjs RUNS INPUT OUTPUT FORMAT
// Solves a file into another, as the command does, with the package already loaded. Prints the
// seconds of the best run and of the first, which includes compiling the code that it uses.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { solveAll } from "../../build/wasm/package/lightsout.js";

const [runs, input, output, format] = process.argv.slice(2);
const seconds = Array.from({ length: Number(runs) }, () => {
  rmSync(output, { force: true });
  const start = performance.now();
  writeFileSync(output, solveAll(readFileSync(input), { format, timeLimit: Infinity }));
  return (performance.now() - start) / 1000;
});
console.log(Math.min(...seconds), seconds[0]);

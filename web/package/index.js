// The package's entry point. The module is embedded, so there is no file for a bundler to find.

import { fromBase64 } from "./bytes.js";
import { createLibrary } from "./library.js";

export { LightsOutError } from "./error.js";

const module = await WebAssembly.compile(fromBase64(EMBEDDED_MODULE));

export const {
  solve,
  solveAll,
  solveStream,
  generate,
  analyze,
  press,
  read,
  presets,
  explain,
  compare,
} = await createLibrary(module);

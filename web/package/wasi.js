// Of WASI, the library needs only a clock and an empty environment.

import { LightsOutError } from "./error.js";

const BAD_DESCRIPTOR = 8;

/** @param {() => WebAssembly.Memory} memory @returns {Record<string, (...args: number[]) => number>} */
export function wasiImports(memory) {
  const view = () => new DataView(memory().buffer);
  return {
    clock_time_get(_clock, _precision, time) {
      view().setBigUint64(time, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get(count, size) {
      view().setUint32(count, 0, true);
      view().setUint32(size, 0, true);
      return 0;
    },
    environ_get: () => 0,
    // snprintf links these in, and never calls them.
    fd_close: () => BAD_DESCRIPTOR,
    fd_seek: () => BAD_DESCRIPTOR,
    fd_write: () => BAD_DESCRIPTOR,
    proc_exit() {
      throw new LightsOutError("the module could not start", "no-memory");
    },
  };
}

// The JavaScript end of web/bridge: one instance of the module, its memory and its imports.

import { LightsOutError } from "./error.js";

const BAD_DESCRIPTOR = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Bridge {
  /** The exports of web/bridge. @type {Record<string, (...args: any[]) => number>} */
  c = {};
  /** @type {WebAssembly.Memory} */
  #memory = /** @type {any} */ (null);
  /** What the running request has allocated; null between requests. @type {number[] | null} */
  #blocks = null;
  /** @type {import("./lightsout.js").Options["onProgress"]} */
  #onProgress;
  /** @type {{error: unknown} | undefined} */
  #thrown;

  /** @param {WebAssembly.Module} module */
  static async load(module) {
    const bridge = new Bridge();
    const { exports } = await WebAssembly.instantiate(module, bridge.#imports());
    bridge.c = /** @type {any} */ (exports);
    bridge.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    bridge.c._initialize();
    return bridge;
  }

  /**
   * Runs one request, and frees all that it used.
   * @template T
   * @param {import("./lightsout.js").Options["onProgress"]} onProgress @param {() => T} work
   */
  request(onProgress, work) {
    if (this.#blocks) throw new LightsOutError("onProgress cannot call the library", "unsupported");
    this.#blocks = [];
    this.#onProgress = onProgress;
    try {
      const result = work();
      if (this.#thrown) throw this.#thrown.error;
      return result;
    } finally {
      const blocks = this.#blocks;
      this.#blocks = null;
      this.#onProgress = this.#thrown = undefined;
      this.c.end();
      for (const block of blocks) this.c.release(block);
    }
  }

  /** Throws the request's error if a function of the bridge has failed. @param {number} succeeded */
  check(succeeded) {
    if (this.#thrown) throw this.#thrown.error;
    if (succeeded) return;
    const code = /** @type {import("./lightsout.js").ErrorCode} */ (
      this.stringAt(this.c.error_code())
    );
    throw new LightsOutError(this.stringAt(this.c.error_message()), code, this.c.error_line());
  }

  /** Copies in a text, and ends it with a zero byte.
   * @param {string | Uint8Array} text @returns {[address: number, size: number]} */
  text(text) {
    const bytes = typeof text === "string" ? encoder.encode(text) : text;
    const address = this.#allocate(bytes.length + 1);
    const memory = this.#bytes(address, bytes.length + 1);
    memory.set(bytes);
    memory[bytes.length] = 0;
    return [address, bytes.length];
  }

  /** The address of a copy, or NULL for undefined. @param {string | undefined} text */
  string(text) {
    if (text?.includes("\0")) throw new LightsOutError("a string holds a zero character");
    return text === undefined ? 0 : this.text(text)[0];
  }

  /** The address of a copy. @param {Uint8Array | Uint32Array} numbers */
  array(numbers) {
    return this.text(new Uint8Array(numbers.buffer))[0];
  }

  /** @param {number} address */
  stringAt(address) {
    const rest = this.#bytes(address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  outputText() {
    return decoder.decode(this.#bytes(this.c.output(), this.c.output_size()));
  }

  /** A view, which lasts until the next call. */
  outputCells() {
    return new Int16Array(this.#memory.buffer, this.c.output(), this.c.output_size() / 2);
  }

  /** Views are made afresh, since memory that grows leaves old ones empty.
   * @param {number} address @param {number} [size] */
  #bytes(address, size) {
    return new Uint8Array(this.#memory.buffer, address, size);
  }

  /** @param {number} size */
  #allocate(size) {
    const address = size < 2 ** 31 ? this.c.allocate(size) : 0;
    if (!address) throw new LightsOutError("out of memory", "no-memory");
    this.#blocks?.push(address);
    return address;
  }

  /** An exception must not unwind through C, so it cancels the work and is thrown afterwards.
   * @param {number[]} figures */
  #report(...[stage, done, secondsLeft, lowerBound, upperBound]) {
    try {
      return (
        this.#onProgress?.({
          stage: this.stringAt(stage),
          done,
          secondsLeft,
          lowerBound,
          upperBound,
        }) !== false
      );
    } catch (error) {
      this.#thrown = { error };
      return false;
    }
  }

  /** Of WASI, the library needs only a clock and an empty environment. */
  #imports() {
    /** @typedef {(...args: number[]) => number} Call */
    const view = () => new DataView(this.#memory.buffer);
    /** @type {Record<string, Call>} */
    const wasi = {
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
    return { wasi_snapshot_preview1: wasi, host: { progress: this.#report.bind(this) } };
  }
}

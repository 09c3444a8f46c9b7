// The JavaScript end of web/bridge: one instance of the module, its memory and its imports.

import { joined, toBytes } from "./bytes.js";
import { whole } from "./checks.js";
import { LightsOutError } from "./error.js";
import { wasiImports } from "./wasi.js";

/**
 * @import { Options, Read, Write } from "./lightsout.js"
 *
 * @typedef {object} Request
 * @property {number[]} blocks What it has allocated.
 * @property {Uint8Array[]} output What it has written, unless `write` took that.
 * @property {Options["onProgress"]} onProgress
 * @property {Read} [read]
 * @property {Write} [write]
 * @property {{error: unknown}} [thrown] By one of those three.
 */

const decoder = new TextDecoder();

export class Bridge {
  /** The exports of web/bridge. @type {Record<string, (...args: any[]) => number>} */
  c = {};
  /** @type {WebAssembly.Memory} */
  #memory = /** @type {any} */ (null);
  /** null between requests. @type {Request} */
  #request = /** @type {any} */ (null);

  /** @param {WebAssembly.Module} module */
  static async load(module) {
    const bridge = new Bridge();
    const { exports } = await WebAssembly.instantiate(module, {
      host: bridge.#host(),
      wasi_snapshot_preview1: wasiImports(() => bridge.#memory),
    });
    bridge.c = /** @type {any} */ (exports);
    bridge.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    bridge.c._initialize();
    return bridge;
  }

  /**
   * Runs one request, and frees all that it used.
   * @template T
   * @param {Options["onProgress"]} onProgress @param {() => T} work
   */
  request(onProgress, work) {
    if (this.#request)
      throw new LightsOutError("a callback cannot call the library", "unsupported");
    /** @type {Request} */
    const request = (this.#request = { blocks: [], output: [], onProgress });
    try {
      return work();
    } finally {
      this.#request = /** @type {any} */ (null);
      this.c.end();
      for (const block of request.blocks) this.c.release(block);
    }
  }

  /** Starts the library's reader. @param {Read} read @param {Write} [write] */
  open(read, write) {
    Object.assign(this.#request, { read, write });
    this.check(this.c.open_input());
  }

  /** Throws the request's error if a function of the bridge has failed. @param {number} succeeded */
  check(succeeded) {
    if (this.#request.thrown) throw this.#request.thrown.error;
    if (succeeded) return;
    const code = /** @type {import("./lightsout.js").ErrorCode} */ (
      this.stringAt(this.c.error_code())
    );
    throw new LightsOutError(this.stringAt(this.c.error_message()), code, this.c.error_line());
  }

  /** The address of a copy, or NULL for undefined. @param {string | undefined} text */
  string(text) {
    if (text?.includes("\0")) throw new LightsOutError("a string holds a zero character");
    return text === undefined ? 0 : this.array(toBytes(`${text}\0`));
  }

  /** The address of a copy. @param {Uint8Array | Uint32Array} numbers */
  array({ buffer, byteOffset, byteLength }) {
    const address = this.c.allocate(byteLength || 1);
    if (!address) throw new LightsOutError("out of memory", "no-memory");
    this.#request.blocks.push(address);
    this.#bytes(address).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  /** @param {number} address */
  stringAt(address) {
    const rest = this.#bytes(address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** What a function of the bridge has written. @param {number} succeeded */
  takeText(succeeded) {
    this.check(succeeded);
    return decoder.decode(joined(this.#request.output.splice(0)));
  }

  /** The same for a board. @param {number} succeeded */
  takeCells(succeeded) {
    this.check(succeeded);
    return [...new Int16Array(joined(this.#request.output.splice(0)).buffer)];
  }

  /** Views are made afresh, since memory that grows leaves old ones empty.
   * @param {number} address @param {number} [size] */
  #bytes(address, size) {
    return new Uint8Array(this.#memory.buffer, address, size);
  }

  /** An exception must not unwind through C, so the call fails, and check() throws it afterwards.
   * @param {number} failure @param {(...args: number[]) => number | boolean} call */
  #guarded(failure, call) {
    return (/** @type {number[]} */ ...args) => {
      try {
        return call(...args);
      } catch (error) {
        this.#request.thrown ??= { error };
        return failure;
      }
    };
  }

  #host() {
    return {
      progress: this.#guarded(0, (stage, done, secondsLeft, lowerBound, upperBound) => {
        const progress = { stage: this.stringAt(stage), done, secondsLeft, lowerBound, upperBound };
        return this.#request.onProgress?.(progress) !== false;
      }),
      read: this.#guarded(-1, (_, address, size) =>
        whole("the result of read", this.#request.read?.(this.#bytes(address, size)), 0, size),
      ),
      write: this.#guarded(0, (_, address, size) => {
        const { write, output } = this.#request;
        if (write) write(this.#bytes(address, size));
        else output.push(this.#bytes(address, size).slice());
        return true;
      }),
    };
  }
}

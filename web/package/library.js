// The functions of lightsout.d.ts, on one instance of the module.

import { Bridge } from "./bridge.js";
import { readerOf } from "./bytes.js";
import { boardText, onlyKeys, optional, refuse, whole } from "./checks.js";
import { takeGrid, takeReading } from "./reading.js";
import { COMMON_OPTIONS, setBoard, setGoal, setOptions } from "./request.js";

/**
 * @import { Board, Options, PuzzleOptions, Read, SolveAllOptions, Write } from "./lightsout.js"
 * @typedef {Omit<typeof import("./lightsout.js"), "LightsOutError">} Library
 */

const SOLVING = ["any", "maxPresses"];
const GENERATING = ["puzzle", "par", "count", "seed", "upToSymmetry", "symmetric"];

/** @param {number | bigint} seed */
function wideSeed(seed = Math.floor(Math.random() * 2 ** 53)) {
  if (typeof seed !== "bigint") return BigInt(whole("seed", seed, 0, Number.MAX_SAFE_INTEGER));
  return seed === BigInt.asUintN(64, seed) ? seed : refuse("seed", "from 0 to 2^64 - 1");
}

/** @param {WebAssembly.Module} module @returns {Promise<Library>} */
export async function createLibrary(module) {
  const bridge = await Bridge.load(module);
  const { c } = bridge;

  /** @template T @param {Options} options @param {string[]} more The call's own options.
   * @param {() => void} setSource @param {() => T} command */
  function run(options, more, setSource, command) {
    onlyKeys(options, [...COMMON_OPTIONS, ...more], "these options");
    return bridge.request(options.onProgress, () => {
      setOptions(bridge, options);
      setSource();
      setGoal(bridge, options.goal);
      return command();
    });
  }

  /** @template T @param {Board} board @param {Options} options @param {string[]} more @param {() => T} command */
  const onBoard = (board, options, more, command) =>
    run(options, more, () => setBoard(bridge, board, options), command);

  /** @template T @param {PuzzleOptions} options @param {string[]} more @param {() => T} command */
  function onPuzzle(options, more, command) {
    const setPuzzle = () => {
      if (options.puzzle !== undefined) setBoard(bridge, options.puzzle, options);
      else if ((options.size ?? options.preset) !== undefined) bridge.check(c.use_blank_board());
      else refuse("a size, a preset or a puzzle", "given");
    };
    return run(options, more, setPuzzle, command);
  }

  /** @param {number} succeeded */
  const json = (succeeded) => JSON.parse(bridge.takeText(succeeded));

  /** @param {string} name @param {string | undefined} value */
  const string = (name, value) => bridge.string(optional(name, value, "string"));

  /** @param {Read} read @param {Write | undefined} write @param {SolveAllOptions} options */
  const solveInput = (read, write, options) =>
    run(
      options,
      [...SOLVING, "format"],
      () => bridge.open(read, write),
      () => bridge.takeText(c.solve_all(string("format", options.format ?? "json"))),
    );

  return {
    solve: (board, options = {}) => onBoard(board, options, SOLVING, () => json(c.solve())),

    solveAll(text, options = {}) {
      if (typeof text !== "string" && !(text instanceof Uint8Array))
        refuse("the text", "a string or a Uint8Array");
      return solveInput(readerOf(text), undefined, options);
    },

    solveStream(read, write, options = {}) {
      if (typeof read !== "function" || typeof write !== "function")
        refuse("read and write", "functions");
      solveInput(read, write, options);
    },

    generate: (options) =>
      onPuzzle(options, GENERATING, () => {
        const { seed, count = 1, par, upToSymmetry = false, symmetric = "none" } = options;
        const succeeded = c.generate(
          wideSeed(seed),
          whole("count", count, 1),
          par === undefined ? -1 : whole("par", par),
          optional("upToSymmetry", upToSymmetry, "boolean"),
          string("symmetric", symmetric),
        );
        return bridge
          .takeText(succeeded)
          .trimEnd()
          .split("\n")
          .map((line) => JSON.parse(line));
      }),

    analyze: (options) => onPuzzle(options, ["puzzle"], () => json(c.analyze())),

    press: (board, presses, options = {}) =>
      onBoard(board, options, [], () =>
        takeGrid(bridge, c.give_after_presses(bridge.string(boardText("the presses", presses)))),
      ),

    read: (board, options = {}) =>
      onBoard(board, options, [], () => {
        optional("pattern", options.pattern, "string");
        return takeReading(bridge);
      }),

    presets() {
      const found = [];
      for (let index = 0; c.preset_name(index); index++) {
        const name = bridge.stringAt(c.preset_name(index));
        const description = bridge.stringAt(c.preset_description(index));
        found.push({
          name,
          description,
          ...onPuzzle({ preset: name }, [], () => takeReading(bridge)),
        });
      }
      return found;
    },

    explain: (board, options = {}) =>
      onBoard(board, options, ["method", "firstRow"], () =>
        json(c.explain(string("method", options.method), string("firstRow", options.firstRow))),
      ),

    compare: (board, options = {}) => onBoard(board, options, [], () => json(c.compare())),
  };
}

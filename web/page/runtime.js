// The library, three times over, from one compiled module.

import { fromBase64 } from "../package/bytes.js";
import { createLibrary } from "../package/library.js";
import { Engine } from "./engine.js";

const unpacked = new Blob([fromBase64(EMBEDDED_MODULE)])
  .stream()
  .pipeThrough(new DecompressionStream("gzip"));
const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());

/** On the page's own thread, for reading and pressing, which never search. */
export const library = await createLibrary(module);

/** For first answers. It is seldom interrupted, and so keeps its prepared solver between edits. */
export const quick = new Engine(module, 300);

/** For long searches, which end as soon as they are not wanted. */
export const slow = new Engine(module, 0);

/** Seconds of search that still leave a first answer within its frame. */
export const GLANCE = 0.008;

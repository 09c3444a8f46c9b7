// The library in a worker. The first message is the compiled module, and each other is a call.

import { createLibrary } from "../package/library.js";

/** @type {Promise<Record<string, Function>> | undefined} */
let library;

/** @param {import("../package/lightsout.js").Progress} progress */
const onProgress = (progress) => postMessage({ progress });

addEventListener("message", async ({ data }) => {
  if (!library) {
    library = createLibrary(data);
    return;
  }
  try {
    const options = { ...data.args.pop(), onProgress };
    postMessage({ result: (await library)[data.name](...data.args, options) });
  } catch (error) {
    const { message, code } = /** @type {Error & {code?: string}} */ (error);
    postMessage({ failure: { message, code } });
  }
});

// What build.js writes into the bundles.

/** The WebAssembly module in Base64; for the page, compressed with gzip first. */
declare const EMBEDDED_MODULE: string;
/** The bundle of page/worker.js. */
declare const WORKER_SOURCE: string;

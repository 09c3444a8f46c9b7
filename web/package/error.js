export class LightsOutError extends Error {
  name = "LightsOutError";

  /** @param {string} message @param {import("./lightsout.js").ErrorCode} code */
  constructor(message, code = "bad-input", line = 0) {
    super(message);
    this.code = code;
    this.line = line;
  }
}

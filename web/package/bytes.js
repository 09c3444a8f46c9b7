// Text as bytes.

const encoder = new TextEncoder();

/** @param {string} text */
export const toBytes = (text) => encoder.encode(text);

/** @param {string} text */
export function fromBase64(text) {
  const decoded = atob(text);
  const bytes = new Uint8Array(decoded.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = decoded.charCodeAt(index);
  return bytes;
}

/** @param {Uint8Array[]} pieces */
export function joined(pieces) {
  if (pieces.length === 1) return pieces[0];
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let size = 0;
  for (const piece of pieces) {
    whole.set(piece, size);
    size += piece.length;
  }
  return whole;
}

/** @param {string | Uint8Array} text @returns {import("./lightsout.js").Read} */
export function readerOf(text) {
  let rest = typeof text === "string" ? toBytes(text) : text;
  return (buffer) => {
    const piece = rest.subarray(0, buffer.length);
    buffer.set(piece);
    rest = rest.subarray(piece.length);
    return piece.length;
  };
}

// Choices that outlive the page. A browser may refuse storage, and they then last for this visit.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`lightsout-${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`lightsout-${name}`, value);
  } catch {
    // See above.
  }
}

// A link is #view=state, with the state as JSON. It may have been made by anybody.

const LONGEST_LIST = 1000;

/**
 * @param {string} name
 * @param {object} state
 */
export function writeLink(name, state) {
  return `#${name}=${encodeURIComponent(JSON.stringify(state))}`;
}

/**
 * The name of the view, and whatever is given as its state.
 * @param {string} hash
 * @returns {{name: string, state: unknown}}
 */
export function readLink(hash) {
  const [name, ...rest] = hash.slice(1).split("=");
  try {
    return { name, state: JSON.parse(decodeURIComponent(rest.join("="))) };
  } catch {
    return { name, state: {} };
  }
}

/**
 * A state with the shape of `start`. What does not have the right type gives way to that.
 * @param {unknown} given
 * @param {object} start
 * @param {Record<string, unknown>} items An example of an item of each list, by its key.
 */
export function readState(given, start, items) {
  /**
   * @param {any} value
   * @param {any} example
   * @param {string} key
   * @returns {any}
   */
  function conform(value, example, key) {
    if (Array.isArray(example)) {
      if (!Array.isArray(value)) return structuredClone(example);
      const kept = value.slice(0, LONGEST_LIST);
      return kept.map((item) => conform(item, items[key], ""));
    }
    if (typeof example !== "object") {
      return typeof value === typeof example ? value : example;
    }
    /** @type {Record<string, unknown>} */
    const object = {};
    for (const [name, inner] of Object.entries(example)) {
      object[name] = conform(value?.[name], inner, name);
    }
    return object;
  }

  return conform(given, start, "");
}

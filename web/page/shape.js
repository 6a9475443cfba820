// The type of a view's state, as it is enforced on what comes from a link or from storage.

/**
 * @template State
 * @typedef {object} Shape
 * @property {State} start The state at first, which also gives the type of each field.
 * @property {Record<string, unknown>} [items] An example of an item of each list, by its key.
 * @property {Record<string, readonly string[]>} [choices] All that a field may be, by its key.
 */

/**
 * A state of the given shape. What does not have the right type gives way to the start's.
 * @template State
 * @param {unknown} given
 * @param {Shape<State>} shape
 * @returns {State}
 */
export function conformed(given, { start, items = {}, choices = {} }) {
  /**
   * @param {any} value
   * @param {any} example
   * @param {string} key
   * @returns {any}
   */
  function conform(value, example, key) {
    if (Array.isArray(example)) {
      if (!Array.isArray(value)) return structuredClone(example);
      return value.map((item) => conform(item, items[key], ""));
    }
    if (typeof example !== "object") {
      const isAllowed = choices[key]?.includes(value) ?? true;
      // JSON reads 1e999 as infinite, and cannot write that back.
      const isFinite = typeof value !== "number" || Number.isFinite(value);
      const fits = typeof value === typeof example && isAllowed && isFinite;
      return fits ? value : example;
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

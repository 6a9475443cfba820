// Controls that show one field of a view's state, and so follow Undo and Back. Each watches the
// store until the view is left, so a view makes them once.

import { checkBox, choice, field, fill, h, textBox } from "./dom.js";

/**
 * @template {object} State
 * @typedef {import("./store.js").Store<State>} Store
 */

/**
 * @template {object} State
 * @param {Store<State>} store
 * @param {string} label
 * @param {(state: Readonly<State>) => string} select
 * @param {(text: string) => unknown} onChange
 * @param {import("./dom.js").Attributes} attributes
 */
export function textControl(store, label, select, onChange, attributes = {}) {
  const control = textBox("", onChange, attributes);
  store.watch(select, (text) => {
    // To set the text that is there already would move the caret.
    if (control.value !== text) control.value = text;
  });
  return field(label, control);
}

/**
 * @template {object} State
 * @template {string} Key
 * @param {Store<State>} store
 * @param {string} legend
 * @param {Record<Key, string>} labels The label for each key.
 * @param {(state: Readonly<State>) => Key} select
 * @param {(key: Key) => unknown} onChange
 */
export function choiceControl(store, legend, labels, select, onChange) {
  const holder = h("div");
  /** @param {string} key */
  const choose = (key) => onChange(/** @type {Key} */ (key));
  store.watch(select, (key) =>
    fill(holder, choice(legend, labels, key, choose)),
  );
  return holder;
}

/**
 * @template {object} State
 * @param {Store<State>} store
 * @param {string} label
 * @param {(state: Readonly<State>) => boolean} select
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkControl(store, label, select, onChange) {
  const holder = h("div");
  store.watch(select, (checked) =>
    fill(holder, checkBox(label, checked, onChange)),
  );
  return holder;
}

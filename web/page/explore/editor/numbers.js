// The fields for a number, a switch and a row of heaps.

import { box, button, checkBox, fill, h } from "../../dom.js";

/** @typedef {import("../../engine.js").Report} Report */
/** @typedef {import("./fields.js").Actions} Actions */
/** @typedef {import("./fields.js").FieldView} FieldView */

/**
 * A number between its − and its +.
 * @param {Report} number
 * @param {number} index
 * @param {Actions} actions
 */
function stepper({ label, text }, index, { edit }) {
  /** @type {(sign: string, action: string) => HTMLElement} */
  const stepButton = (sign, action) =>
    button(sign, () => edit({ action, index }), {
      "aria-label": `${label}: ${action}`,
      "data-key": `${action} ${index}`,
    });
  return box(
    "stepper",
    h("span", { class: "grow" }, label),
    stepButton("−", "decrease"),
    h("output", { "aria-label": label }, text),
    stepButton("+", "increase"),
  );
}

/**
 * @param {Actions} actions
 * @returns {FieldView}
 */
export function numberField(actions) {
  const element = h("div");
  return {
    element,
    draw: (number) => fill(element, stepper(number, 0, actions)),
  };
}

/**
 * @param {Actions} actions
 * @returns {FieldView}
 */
export function switchField({ edit }) {
  const element = h("div");
  const toggle = () => edit({ action: "toggle" });
  return {
    element,
    draw: ({ label, is_on: isOn }) =>
      fill(element, checkBox(label, isOn, toggle)),
  };
}

/**
 * @param {Actions} actions
 * @returns {FieldView}
 */
export function heapsField(actions) {
  const element = box("stack heaps");
  /** @param {Report} heaps */
  function draw({ noun, numbers }) {
    const sizes = box(
      "row sizes",
      button(`+ ${noun}`, () => actions.edit({ action: "add_heap" })),
      button(`− ${noun}`, () => actions.edit({ action: "remove_heap" })),
    );
    /** @type {(number: Report, index: number) => HTMLElement} */
    const row = (number, index) => stepper(number, index, actions);
    fill(element, sizes, ...numbers.map(row));
  }
  return { element, draw };
}

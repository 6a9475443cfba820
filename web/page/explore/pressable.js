// Shapes of a picture that work as buttons.

import { shape } from "../dom.js";

/**
 * A group of shapes that is pressed by a click, Enter or Space.
 * @param {string} label
 * @param {(event?: MouseEvent) => unknown} action It gets the click, if it was one.
 * @param {import("../dom.js").Attributes} attributes
 * @param {import("../dom.js").Child[]} children
 */
export function pressable(label, action, attributes, ...children) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  }
  const asButton = {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onclick: action,
    onkeydown,
  };
  return shape("g", { ...asButton, ...attributes }, ...children);
}

// The field for a board of dots.

import { box, fill, h, note } from "../../dom.js";
import { dotsPicture } from "../dots.js";
import { sizeButtons } from "./sizes.js";

const RESIZERS = [
  { axis: "rows", noun: "row" },
  { axis: "columns", noun: "column" },
];

/**
 * @param {import("./fields.js").Actions} actions
 * @returns {import("./fields.js").FieldView}
 */
export function dotsField(actions) {
  /** @type {import("../dots.js").Offer} */
  const offer = ({ name, is_drawn: isDrawn }) => ({
    label: `Line ${name}: ${isDrawn ? "drawn" : "not drawn"}`,
    action: () => actions.edit({ action: "toggle_line", line: name }),
  });
  const holder = h("div");
  const element = box(
    "stack",
    sizeButtons(RESIZERS, actions),
    holder,
    note("Click a line here to have it drawn before the game starts."),
  );
  return { element, draw: (board) => fill(holder, dotsPicture(board, offer)) };
}

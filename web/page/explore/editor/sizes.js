// The buttons that change the size of a board.

import { box, button } from "../../dom.js";

/**
 * They go above the board, where they stay still while it grows.
 * @param {{axis: string, noun: string}[]} resizers
 * @param {import("./fields.js").Actions} actions
 */
export function sizeButtons(resizers, { edit }) {
  const buttons = resizers.flatMap(({ axis, noun }) => [
    button(`+ ${noun}`, () => edit({ action: "grow", axis })),
    button(`− ${noun}`, () => edit({ action: "shrink", axis })),
  ]);
  return box("row sizes", ...buttons);
}

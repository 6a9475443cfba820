// Stepping through the moves of a Go record, and along a best line.

import { box, button, fill, h } from "../dom.js";

/** @typedef {import("../engine.js").Report} Report */

/** The players of each best line, in their order. */
const LINES = new Map([
  ["black_first", ["Black", "White"]],
  ["white_first", ["White", "Black"]],
]);

/** @param {(move: number) => void} onMove */
export function moveStepper(onMove) {
  const slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  const counter = h("span");

  /** @param {number} moves */
  function stepBy(moves) {
    // The slider keeps the number within the record.
    slider.valueAsNumber += moves;
    onMove(slider.valueAsNumber);
  }

  slider.addEventListener("input", () => onMove(slider.valueAsNumber));
  const element = box(
    "row",
    button("◀", () => stepBy(-1), { "aria-label": "Previous move" }),
    slider,
    button("▶", () => stepBy(1), { "aria-label": "Next move" }),
    counter,
  );

  /** @param {Report} position */
  function show({ move, moves }) {
    slider.max = moves;
    slider.value = move;
    element.hidden = moves === 0;
    fill(counter, `Move ${move} of ${moves}`);
  }

  return { element, show };
}

/**
 * The stones after each move of a best line. There are none if no line has that name.
 * @param {Report | undefined} analysis
 * @param {string} line
 * @returns {Report[]}
 */
export function boardsAlong(analysis, line) {
  return analysis && LINES.has(line) ? analysis.line_boards[line] : [];
}

/**
 * The buttons that choose a best line, and step along it.
 * @param {Report} analysis
 * @param {{line: string, step: number}} place
 * @param {(line: string, step: number) => void} goTo
 */
export function lineControls(analysis, { line, step }, goTo) {
  /** @type {HTMLElement[]} */
  const controls = [h("span", { class: "note" }, "Best line")];
  for (const [name, [first]] of LINES) {
    const toggle = () => goTo(name === line ? "" : name, 1);
    const attributes = {
      "aria-pressed": name === line,
      disabled: boardsAlong(analysis, name).length === 0,
    };
    controls.push(button(`${first} first`, toggle, attributes));
  }

  const boards = boardsAlong(analysis, line);
  if (boards.length === 0) return controls;
  const board = boards[step - 1];
  const mover = LINES.get(line)?.[(step - 1) % 2];
  const status = board
    ? `${step} of ${boards.length}: ${mover} ${board.last ?? "passes"}`
    : "The start";
  controls.push(
    button("◀", () => goTo(line, step - 1), {
      "aria-label": "Back in the line",
      disabled: step < 1,
    }),
    button("▶", () => goTo(line, step + 1), {
      "aria-label": "On in the line",
      disabled: step >= boards.length,
    }),
    h("span", { role: "status" }, status),
  );
  return controls;
}

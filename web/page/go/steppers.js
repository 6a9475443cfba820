// Stepping through the moves of a Go record, and along a best line.

import { box, button, fill, h, note } from "../dom.js";
import { atMove } from "./marks.js";
import { NO_LINE, rank } from "./state.js";

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./state.js").Line} Line */
/** @typedef {import("./state.js").Store} Store */

/** The players of each best line, in their order. */
const LINES = /** @type {Map<Line, string[]>} */ (
  new Map([
    ["black_first", ["Black", "White"]],
    ["white_first", ["White", "Black"]],
  ])
);

/** @param {Store} store */
export function moveStepper(store) {
  const slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  const back = button("◀", () => stepBy(-1), { "aria-label": "Previous move" });
  const on = button("▶", () => stepBy(1), { "aria-label": "Next move" });
  const fault = box("stack");
  let moves = 0;
  /**
   * A drag is one step, however long it rests on the way.
   * @type {"none" | "begun" | "moved"}
   */
  let drag = "none";

  const shownMove = () => Math.min(rank(store.state.move), moves);

  /** @param {number} distance */
  function stepBy(distance) {
    store.change(atMove(store.state, shownMove() + distance, moves));
  }

  function slide() {
    const fields = atMove(store.state, slider.valueAsNumber, moves);
    if (drag === "none") {
      store.change(fields, "slider");
    } else if (drag === "begun") {
      drag = "moved";
      store.change(fields);
    } else {
      store.amend(fields);
    }
  }

  function draw() {
    slider.max = String(moves);
    slider.valueAsNumber = shownMove();
    for (const control of [back, slider, on]) control.disabled = moves === 0;
  }

  slider.addEventListener("input", slide);
  slider.addEventListener("pointerdown", () => (drag = "begun"));
  for (const end of ["change", "keydown", "blur"]) {
    slider.addEventListener(end, () => (drag = "none"));
  }
  store.watch(({ move }) => move, draw);

  /** @param {Position} position */
  function show(position) {
    moves = position.moves;
    const cause = position.illegal_move;
    fill(fault, cause && note(`The slider stops before a fault ${cause}.`));
    draw();
  }

  return { element: box("stack", box("row", back, slider, on), fault), show };
}

/**
 * The stones after each move of a best line.
 * @param {Report | undefined} analysis
 * @param {Line} line
 * @returns {Pick<Position, "black" | "white" | "last">[]}
 */
export function boardsAlong(analysis, line) {
  return analysis && line ? analysis.line_boards[line] : [];
}

/**
 * Where the board is in the best line, if one is shown.
 * @param {Report | undefined} analysis
 * @param {{line: Line, step: number}} place
 */
export function lineWords(analysis, { line, step }) {
  const boards = boardsAlong(analysis, line);
  if (boards.length === 0) return "";
  const board = boards[step - 1];
  if (!board) return "The start of the line";
  const mover = LINES.get(line)?.[(step - 1) % 2];
  return `${step} of ${boards.length}: ${mover} ${board.last ?? "passes"}`;
}

/**
 * The buttons that choose a best line, and step along it. They are all there even while there is
 * no analysis, so that nothing moves when it comes.
 * @param {Store} store
 * @param {Report | undefined} analysis
 */
export function lineButtons(store, analysis) {
  const { line, step } = store.state;
  const choices = [...LINES].map(([name, [first]]) => {
    const toggle = () =>
      store.change(name === line ? NO_LINE : { line: name, step: 1 });
    return button(`${first} first`, toggle, {
      "aria-pressed": name === line,
      disabled: boardsAlong(analysis, name).length === 0,
    });
  });
  const { length } = boardsAlong(analysis, line);
  return [
    ...choices,
    button("◀", () => store.change({ step: step - 1 }), {
      "aria-label": "Back in the line",
      disabled: length === 0 || step < 1,
    }),
    button("▶", () => store.change({ step: step + 1 }), {
      "aria-label": "On in the line",
      disabled: step >= length,
    }),
  ];
}

// A Go board that is worked by pointer or by keyboard. It shows what it is given, and knows no
// rules.

import { box, clickedPoint, fill, h, shape, singleTap } from "../dom.js";
import { drawScene, GAP, lineAt, rectanglePath, square } from "./drawing.js";
import { stoneAt } from "./scene.js";

/** @typedef {import("./drawing.js").Place} Place */
/** @typedef {import("./scene.js").Scene} Scene */

/**
 * @typedef {object} Actions
 * @property {(point: string) => void} press
 * @property {() => boolean} canDrag Whether a drag of the mouse is to draw a rectangle now.
 * @property {(corners: string[]) => void} drag
 */

const SIGN_WORDS = {
  safe: "marked safe",
  dead: "marked dead",
  wall: "a wall of the outline",
  assumed: "assumed safe",
  doomed: "counted as dead",
  black: "Black's territory",
  white: "White's territory",
  unknown: "unknown",
};
/** @type {Record<string, {across: number, down: number}>} */
const ARROWS = {
  ArrowLeft: { across: -1, down: 0 },
  ArrowRight: { across: 1, down: 0 },
  ArrowUp: { across: 0, down: -1 },
  ArrowDown: { across: 0, down: 1 },
};

/**
 * What a screen reader says of a point.
 * @param {Scene} scene
 * @param {string} point
 */
function describe(scene, point) {
  const sign = scene.signs.get(point);
  const letter = scene.letters.get(point);
  const words = [
    point,
    stoneAt(scene.position, point),
    sign && SIGN_WORDS[sign],
    letter && `region ${letter}`,
    scene.labels.get(point),
  ];
  return words.filter(Boolean).join(", ");
}

/** @param {Actions} actions */
export function goban(actions) {
  const board = shape("svg", {
    class: "goban",
    tabindex: 0,
    role: "application",
    "aria-label": "The board. Arrow keys move, and Enter presses a point.",
  });
  const announcement = h("p", { class: "unseen", "aria-live": "polite" });
  /** It shows the cursor, while the keyboard is in use. */
  const ring = square(GAP, "cursor");
  /** It shows the rectangle that is being dragged out. */
  const band = shape("path", { class: "band" });
  /** @type {Scene | undefined} */
  let scene;
  let cursor = { column: 0, row: 0 };
  /** @type {Place | undefined} */
  let dragStart;
  /** The click that ends a drag presses nothing. */
  let hasDragged = false;

  /**
   * The name of a point, unless it is off the board.
   * @param {Place} place
   */
  function nameOf({ column, row }) {
    const { columns = [], rows = [] } = scene?.position ?? {};
    return columns[column] && rows[row] ? columns[column] + rows[row] : "";
  }

  /** @param {MouseEvent} event */
  function placeOf(event) {
    const { x, y } = clickedPoint(board, event);
    /** @param {number} offset */
    const nearestLine = (offset) => Math.round((offset - lineAt(0)) / GAP);
    return { column: nearestLine(x), row: nearestLine(y) };
  }

  /** @param {Place} place */
  function nearestOnBoard({ column, row }) {
    const { columns = [], rows = [] } = scene?.position ?? {};
    return {
      column: Math.max(0, Math.min(column, columns.length - 1)),
      row: Math.max(0, Math.min(row, rows.length - 1)),
    };
  }

  /** @param {Place} place */
  function moveCursor(place) {
    if (!scene) return;
    cursor = nearestOnBoard(place);
    const offset = `${lineAt(cursor.column)} ${lineAt(cursor.row)}`;
    ring.setAttribute("transform", `translate(${offset})`);
    fill(announcement, describe(scene, nameOf(cursor)));
  }

  /** @param {Place} place */
  function press(place) {
    if (!nameOf(place)) return;
    moveCursor(place);
    actions.press(nameOf(place));
  }

  function stopDragging() {
    dragStart = undefined;
    band.removeAttribute("d");
  }

  // A finger that drags scrolls the page, so it gives the corners by two taps.
  board.addEventListener("pointerdown", (event) => {
    hasDragged = false;
    const isMouse = event.pointerType === "mouse" && event.button === 0;
    if (!isMouse || !actions.canDrag()) return;
    dragStart = nearestOnBoard(placeOf(event));
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!dragStart) return;
    const end = nearestOnBoard(placeOf(event));
    band.setAttribute("d", rectanglePath(dragStart, end));
  });
  board.addEventListener("pointerup", (event) => {
    if (!dragStart) return;
    const corners = [dragStart, nearestOnBoard(placeOf(event))].map(nameOf);
    stopDragging();
    hasDragged = corners[0] !== corners[1];
    if (hasDragged) actions.drag(corners);
  });
  board.addEventListener("pointercancel", stopDragging);
  board.addEventListener("click", (event) => {
    ring.classList.remove("shown");
    if (!hasDragged) singleTap(() => press(placeOf(event)))(event);
  });

  board.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    // With Alt, an arrow is the browser's Back or Forward.
    if (event.altKey) return;
    event.preventDefault();
    ring.classList.add("shown");
    if (arrow) {
      const { column, row } = cursor;
      moveCursor({ column: column + arrow.across, row: row + arrow.down });
    } else {
      press(nearestOnBoard(cursor));
    }
  });
  board.addEventListener("blur", () => ring.classList.remove("shown"));

  /** @param {Scene} next */
  function draw(next) {
    scene = next;
    const { viewBox, shapes } = drawScene(next);
    board.setAttribute("viewBox", viewBox);
    board.replaceChildren(...shapes, band, ring);
  }

  return { element: box("stack", board, announcement), draw };
}

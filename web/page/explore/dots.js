// A board of dots, whose lines can be pressed.

import { range, shape } from "../dom.js";
import { pressable } from "./pressable.js";

/** @typedef {import("../engine.js").Report} Report */

/**
 * What pressing a line does, if anything.
 * @callback Offer
 * @param {Report} line
 * @returns {{label: string, action: (event?: MouseEvent) => unknown} | undefined}
 */

/** The side of a box, and the room round the board, in pixels unless the page is too narrow. */
const SIDE = 60;
const MARGIN = 30;
/** How far the names of the rows and the columns are from the dots. */
const NAME_GAP = 18;
const DOT_RADIUS = 4.5;

/** @type {Record<string, string>} */
const INITIALS = { left: "L", right: "R" };

/**
 * @param {Report} line
 * @param {Offer} offer
 */
function drawLine(line, offer) {
  const turn = line.is_across ? 0 : 90;
  const attributes = {
    class: line.is_drawn ? "line drawn" : "line",
    transform: `translate(${line.column * SIDE} ${line.row * SIDE}) rotate(${turn})`,
    "data-key": line.name,
  };
  const stroke = shape("line", { x2: SIDE });
  const offered = offer(line);
  if (!offered) return shape("g", attributes, stroke);

  // The diamond holds every point that is nearer to this line than to any other.
  const half = SIDE / 2;
  const points = `0,0 ${half},${-half} ${SIDE},0 ${half},${half}`;
  const target = shape("polygon", { points });
  return pressable(offered.label, offered.action, attributes, target, stroke);
}

/** @param {Report} complete */
function drawBox({ row, column, owner }) {
  const attributes = {
    class: `complete ${owner ?? ""}`,
    transform: `translate(${column * SIDE} ${row * SIDE})`,
  };
  return shape(
    "g",
    attributes,
    shape("rect", { width: SIDE, height: SIDE }),
    shape("text", { x: SIDE / 2, y: SIDE / 2 }, INITIALS[owner]),
  );
}

/**
 * @param {Report} board
 * @param {Offer} offer
 */
export function dotsPicture(board, offer) {
  const rows = range(board.rows + 1);
  const columns = range(board.columns + 1);
  const dots = rows.flatMap((row) =>
    columns.map((column) =>
      shape("circle", { cx: column * SIDE, cy: row * SIDE, r: DOT_RADIUS }),
    ),
  );
  const letters = columns.map((column) => {
    const letter = String.fromCharCode("a".charCodeAt(0) + column);
    return shape("text", { x: column * SIDE, y: -NAME_GAP }, letter);
  });
  const numbers = rows.map((row) =>
    shape("text", { x: -NAME_GAP, y: row * SIDE }, String(row + 1)),
  );

  const width = board.columns * SIDE + 2 * MARGIN;
  const height = board.rows * SIDE + 2 * MARGIN;
  const attributes = {
    class: "dots-board",
    width,
    viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
    role: "group",
    "aria-label": "The board of dots",
  };
  return shape(
    "svg",
    attributes,
    ...board.boxes.map(drawBox),
    ...board.lines.map((/** @type {Report} */ line) => drawLine(line, offer)),
    ...dots,
    ...letters,
    ...numbers,
  );
}

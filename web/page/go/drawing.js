// A scene on a Go board, as SVG. Its colours are in the style sheet.

import { shape } from "../dom.js";
import { stoneAt } from "./scene.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {{column: number, row: number}} Place */

/** From one line to the next. */
export const GAP = 32;
/** How far the lines run on at an open side. */
const RUN_ON = 0.6 * GAP;
/** The lines that have star points, from 0, by the size of the board. */
const STAR_LINES = new Map([
  [9, [2, 6]],
  [13, [3, 9]],
  [19, [3, 9, 15]],
]);

/**
 * Where a column or a row lies.
 * @param {number} index
 */
export function lineAt(index) {
  return GAP * (index + 1.4);
}

/**
 * A square round the origin.
 * @param {number} side
 * @param {string} className
 */
export function square(side, className) {
  return shape("rect", {
    x: -side / 2,
    y: -side / 2,
    width: side,
    height: side,
    class: className,
  });
}

/** @param {import("./scene.js").Sign} sign */
function drawSign(sign) {
  const className = `sign ${sign}`;
  switch (sign) {
    case "safe":
    case "wall":
      return square(14, className);
    case "assumed":
      return shape("circle", { r: 2.5, class: className });
    case "dead":
    case "doomed":
      return shape("path", { d: "M-7-7 7 7M7-7-7 7", class: className });
    case "black":
    case "white":
      return square(8, className);
    case "unknown":
      return square(GAP, className);
  }
}

/**
 * A value on a plate, under its region's letter. A long one is squeezed.
 * @param {string} label
 * @param {string | undefined} letter
 */
function drawPlate(label, letter) {
  const value = {
    y: letter ? 6 : 0,
    class: "value",
    textLength: label.length > 3 ? 27 : undefined,
    lengthAdjust: "spacingAndGlyphs",
  };
  return shape(
    "g",
    { class: "plate" },
    square(GAP - 2, ""),
    letter && shape("text", { y: -8, class: "letter" }, letter),
    shape("text", value, label),
  );
}

/** @param {string} letter */
function drawLetter(letter) {
  return shape(
    "g",
    { class: "tag" },
    shape("circle", { r: 9 }),
    shape("text", { class: "letter" }, letter),
  );
}

/**
 * @param {Scene} scene
 * @param {Place} place
 */
function drawPoint(scene, { column, row }) {
  const { position } = scene;
  const point = position.columns[column] + position.rows[row];
  const stone = stoneAt(position, point);
  const sign = scene.signs.get(point);
  const letter = scene.letters.get(point);
  const label = scene.labels.get(point);
  const attributes = {
    transform: `translate(${lineAt(column)} ${lineAt(row)})`,
    class: `on-${stone}`,
    "data-point": point,
    "data-sign": sign,
  };
  return shape(
    "g",
    attributes,
    square(GAP, scene.shaded.has(point) ? "shaded" : "bare"),
    stone !== "empty" && shape("circle", { r: 15, "data-stone": stone }),
    point === position.last && shape("circle", { r: 10.5, class: "sign" }),
    sign && drawSign(sign),
    label ? drawPlate(label, letter) : letter && drawLetter(letter),
    scene.better.includes(point) &&
      shape("circle", { r: 16.5, class: "better" }),
    point === scene.corner && square(GAP, "corner"),
  );
}

/**
 * The lines. An edge of the board is heavy, and at an open side they run on.
 * @param {Position} position
 */
function drawLines({ columns, rows, open_sides: open }) {
  const left = lineAt(0) - (open.left ? RUN_ON : 0);
  const top = lineAt(0) - (open.top ? RUN_ON : 0);
  const right = lineAt(columns.length - 1) + (open.right ? RUN_ON : 0);
  const bottom = lineAt(rows.length - 1) + (open.bottom ? RUN_ON : 0);
  /** @param {number} column */
  const down = (column) => `M${lineAt(column)} ${top}V${bottom}`;
  /** @param {number} row */
  const across = (row) => `M${left} ${lineAt(row)}H${right}`;

  const lines = [
    ...[...columns.keys()].map(down),
    ...[...rows.keys()].map(across),
  ];
  const sides = {
    top: across(0),
    bottom: across(rows.length - 1),
    left: down(0),
    right: down(columns.length - 1),
  };
  const edges = Object.entries(sides)
    .filter(([side]) => !open[/** @type {keyof typeof sides} */ (side)])
    .map(([side, d]) => shape("path", { d, class: "edge", "data-edge": side }));
  return [shape("path", { d: lines.join(""), class: "lines" }), ...edges];
}

/** @param {Position} position */
function drawStars({ columns, rows, open_sides }) {
  const isWhole = !Object.values(open_sides).includes(true);
  if (!isWhole || columns.length !== rows.length) return [];
  const lines = (STAR_LINES.get(rows.length) ?? []).map(lineAt);
  return lines.flatMap((cx) =>
    lines.map((cy) => shape("circle", { cx, cy, r: 3, class: "star" })),
  );
}

/** @param {Position} position */
function drawNames({ columns, rows }) {
  return [
    ...columns.map((name, column) =>
      shape("text", { x: lineAt(column), y: 13 }, name),
    ),
    ...rows.map((name, row) => shape("text", { x: 13, y: lineAt(row) }, name)),
  ];
}

/**
 * The path round the points between two corners.
 * @param {Place} one
 * @param {Place} other
 */
export function rectanglePath(one, other) {
  const left = lineAt(Math.min(one.column, other.column) - 0.5);
  const right = lineAt(Math.max(one.column, other.column) + 0.5);
  const top = lineAt(Math.min(one.row, other.row) - 0.5);
  const bottom = lineAt(Math.max(one.row, other.row) + 0.5);
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
}

/**
 * The outline, with a veil over what is outside it.
 * @param {Scene} scene
 * @param {string} whole The path round the picture.
 */
function drawOutline({ position, outline }, whole) {
  const corners = outline.map((point) => ({
    column: position.columns.indexOf(point[0]),
    row: position.rows.indexOf(point.slice(1)),
  }));
  const isOnBoard = corners.every(({ column, row }) => column >= 0 && row >= 0);
  if (corners.length !== 2 || !isOnBoard) return [];
  const inside = rectanglePath(corners[0], corners[1]);
  return [
    shape("path", { d: whole + inside, class: "veil" }),
    shape("path", { d: inside, class: "outline" }),
  ];
}

/** @param {Scene} scene */
export function drawScene(scene) {
  const { position } = scene;
  const width = lineAt(position.columns.length - 1) + 0.8 * GAP;
  const height = lineAt(position.rows.length - 1) + 0.8 * GAP;
  const points = position.rows.flatMap((_, row) =>
    position.columns.map((_, column) => drawPoint(scene, { column, row })),
  );
  const shapes = [
    shape("rect", { width, height, rx: 6, class: "wood" }),
    ...drawLines(position),
    ...drawStars(position),
    ...drawNames(position),
    ...points,
    ...drawOutline(scene, `M0 0H${width}V${height}H0z`),
  ];
  return { viewBox: `0 0 ${width} ${height}`, shapes };
}

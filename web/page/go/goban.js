// A Go board that is worked by pointer or by keyboard. It draws what it is given, and knows no
// rules.

import { box, clickedPoint, fill, h, shape } from "../dom.js";

/** @typedef {"safe" | "assumed" | "dead" | "black" | "white" | "corner"} Sign */

/**
 * A point is named by its column and its row, like D4.
 * @typedef {object} Scene
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {string[]} black
 * @property {string[]} white
 * @property {string | null} last The point of the last move.
 * @property {Map<string, Sign>} signs
 * @property {Map<string, string>} labels
 * @property {Set<string>} shaded
 */

/** From one line to the next. */
const GAP = 32;
const BLACK = "#1c2230";
const WHITE = "#fff";
const RED = "#b3261e";
const BLUE = "#17457f";
const LINE_COLOUR = "#5b4a27";
const NAME_COLOUR = "#4a3b1c";

const SIGN_WORDS = {
  safe: "marked safe",
  assumed: "assumed safe",
  dead: "dead",
  black: "Black's territory",
  white: "White's territory",
  corner: "a corner of the outline",
};
/** @type {Record<string, {across: number, down: number}>} */
const ARROWS = {
  ArrowLeft: { across: -1, down: 0 },
  ArrowRight: { across: 1, down: 0 },
  ArrowUp: { across: 0, down: -1 },
  ArrowDown: { across: 0, down: 1 },
};

/**
 * Where a column or a row lies.
 * @param {number} index
 */
function lineAt(index) {
  return GAP * (index + 1.3);
}

/** @param {number} offset */
function nearestLine(offset) {
  return Math.round((offset - lineAt(0)) / GAP);
}

/**
 * @param {Scene} scene
 * @param {string} point
 */
function stoneAt(scene, point) {
  if (scene.black.includes(point)) return "black";
  return scene.white.includes(point) ? "white" : "empty";
}

/**
 * A square round the origin.
 * @param {number} side
 * @param {import("../dom.js").Attributes} attributes
 */
function square(side, attributes) {
  return shape("rect", {
    x: -side / 2,
    y: -side / 2,
    width: side,
    height: side,
    ...attributes,
  });
}

/** @param {string} colour */
function pen(colour, width = 2) {
  return { fill: "none", stroke: colour, "stroke-width": width };
}

/**
 * @param {Sign} sign
 * @param {string} ink A colour that shows on the point's stone.
 */
function drawSign(sign, ink) {
  switch (sign) {
    case "safe":
      return square(14, pen(ink));
    case "assumed":
      return shape("circle", { r: 2.5, fill: ink });
    case "dead":
      return shape("path", { d: "M-7-7 7 7M7-7-7 7", ...pen(ink) });
    case "corner":
      return shape("path", { d: "M0-11 11 0 0 11-11 0z", ...pen(RED, 3) });
    case "black":
      return square(8, { fill: BLACK });
    case "white":
      return square(8, { ...pen(BLACK, 0.7), fill: WHITE });
  }
}

/**
 * A text on a plate. A long one is set smaller, and then squeezed.
 * @param {string} label
 */
function drawLabel(label) {
  const plate = { x: -15, y: -10, width: 30, height: 20, rx: 6, fill: BLUE };
  const type = {
    fill: WHITE,
    style: `font: 700 ${label.length > 3 ? 9 : 12}px system-ui, sans-serif`,
    textLength: label.length > 4 ? 27 : undefined,
    lengthAdjust: "spacingAndGlyphs",
  };
  return [shape("rect", plate), shape("text", type, label)];
}

/**
 * @param {Scene} scene
 * @param {number} column
 * @param {number} row
 */
function drawPoint(scene, column, row) {
  const point = scene.columns[column] + scene.rows[row];
  const stone = stoneAt(scene, point);
  const sign = scene.signs.get(point);
  const label = scene.labels.get(point);
  const ink = stone === "black" ? WHITE : BLACK;
  const stoneLook = {
    r: 15,
    fill: stone === "black" ? BLACK : WHITE,
    stroke: BLACK,
    "data-stone": stone,
  };
  return shape(
    "g",
    {
      transform: `translate(${lineAt(column)} ${lineAt(row)})`,
      "data-point": point,
    },
    square(GAP, {
      fill: scene.shaded.has(point) ? "#ffffff70" : "transparent",
    }),
    stone !== "empty" && shape("circle", stoneLook),
    point === scene.last && shape("circle", { r: 9, ...pen(ink) }),
    sign && drawSign(sign, ink),
    ...(label ? drawLabel(label) : []),
  );
}

/**
 * The lines, and their names.
 * @param {Scene} scene
 */
function drawGrid({ columns, rows }) {
  const first = lineAt(0);
  const right = lineAt(columns.length - 1);
  const bottom = lineAt(rows.length - 1);
  const names = [];
  let path = "";
  for (const [column, name] of columns.entries()) {
    path += `M${lineAt(column)} ${first}V${bottom}`;
    names.push(
      shape("text", { x: lineAt(column), y: 14, fill: NAME_COLOUR }, name),
    );
  }
  for (const [row, name] of rows.entries()) {
    path += `M${first} ${lineAt(row)}H${right}`;
    names.push(
      shape("text", { x: 13, y: lineAt(row), fill: NAME_COLOUR }, name),
    );
  }
  const lines = shape("path", {
    d: path,
    stroke: LINE_COLOUR,
    "stroke-linecap": "square",
  });
  return [lines, ...names];
}

/**
 * What a screen reader says of a point.
 * @param {Scene} scene
 * @param {string} point
 */
function describe(scene, point) {
  const sign = scene.signs.get(point);
  const words = [
    point,
    stoneAt(scene, point),
    sign && SIGN_WORDS[sign],
    scene.labels.get(point),
  ];
  return words.filter(Boolean).join(", ");
}

/** @param {(point: string) => void} onPress */
export function goban(onPress) {
  const board = shape("svg", {
    class: "goban",
    tabindex: 0,
    role: "application",
    "aria-label": "The board. Arrow keys move, and Enter presses a point.",
  });
  const announcement = h("p", { class: "unseen", "aria-live": "polite" });
  /** It shows the cursor, while the keyboard is in use. */
  const ring = square(GAP, { rx: 6, ...pen(RED, 3), visibility: "hidden" });
  /** @type {Scene | undefined} */
  let scene;
  let cursor = { column: 0, row: 0 };

  /**
   * Moves the cursor, and gives the name of its point, unless that is off the board.
   * @param {number} column
   * @param {number} row
   */
  function moveTo(column, row) {
    if (!scene?.columns[column] || !scene.rows[row]) return undefined;
    const point = scene.columns[column] + scene.rows[row];
    cursor = { column, row };
    ring.setAttribute(
      "transform",
      `translate(${lineAt(column)} ${lineAt(row)})`,
    );
    fill(announcement, describe(scene, point));
    return point;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  function press(column, row) {
    const point = moveTo(column, row);
    if (point) onPress(point);
  }

  board.addEventListener("click", (event) => {
    const { x, y } = clickedPoint(board, event);
    ring.setAttribute("visibility", "hidden");
    press(nearestLine(x), nearestLine(y));
  });
  board.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    ring.setAttribute("visibility", "visible");
    if (arrow) {
      moveTo(cursor.column + arrow.across, cursor.row + arrow.down);
    } else {
      press(cursor.column, cursor.row);
    }
  });
  board.addEventListener("blur", () =>
    ring.setAttribute("visibility", "hidden"),
  );

  /** @param {Scene} next */
  function draw(next) {
    scene = next;
    const width = lineAt(next.columns.length - 1) + 0.8 * GAP;
    const height = lineAt(next.rows.length - 1) + 0.8 * GAP;
    const points = next.rows.flatMap((_, row) =>
      next.columns.map((_, column) => drawPoint(next, column, row)),
    );
    board.setAttribute("viewBox", `0 0 ${width} ${height}`);
    board.replaceChildren(...drawGrid(next), ...points, ring);
  }

  return { element: box("stack", board, announcement), draw };
}

// A Go board that is worked by pointer or by keyboard. It draws what it is given, and knows no rules.

import { box, fill, h, shape } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {string[]} black
 * @property {string[]} white
 * @property {string | null} last
 * @property {Map<string, "safe" | "assumed" | "dead" | "black" | "white" | "corner">} signs
 * @property {Map<string, string>} labels
 * @property {Set<string>} shaded
 */

const GAP = 32;
const WORDS = {
  safe: "marked safe",
  assumed: "assumed safe",
  dead: "dead",
  black: "Black's territory",
  white: "White's territory",
  corner: "a corner of the outline",
};

/** @param {(point: string) => void} press */
export function goban(press) {
  const [board, reading] = [
    shape("svg", {
      class: "goban",
      tabindex: 0,
      role: "application",
      "aria-label": "The board. Arrow keys move, and Enter presses a point.",
    }),
    h("p", { class: "unseen", "aria-live": "polite" }),
  ];
  const ring = shape("rect", {
    width: GAP,
    height: GAP,
    rx: 6,
    fill: "none",
    stroke: "#b3261e",
    "stroke-width": 3,
    visibility: "hidden",
  });
  /** @type {Scene} */
  let scene;
  let cursor = [0, 0];
  const at = (/** @type {number} */ index) => GAP * (index + 1.3);

  /** @param {number[]} place @param {boolean} isPressed */
  function visit([column, row], isPressed) {
    if (!scene?.columns[column] || !scene.rows[row]) return;
    const point = scene.columns[column] + scene.rows[row];
    const [stone, sign] = [
      scene.black.includes(point)
        ? "black"
        : scene.white.includes(point)
          ? "white"
          : "empty",
      scene.signs.get(point),
    ];
    cursor = [column, row];
    ring.setAttribute(
      "transform",
      `translate(${at(column) - GAP / 2} ${at(row) - GAP / 2})`,
    );
    fill(
      reading,
      [point, stone, sign && WORDS[sign], scene.labels.get(point)]
        .filter(Boolean)
        .join(", "),
    );
    if (isPressed) press(point);
  }

  board.addEventListener("click", (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      board.getScreenCTM()?.inverse(),
    );
    ring.setAttribute("visibility", "hidden");
    visit(
      [x, y].map((offset) => Math.round((offset - at(0)) / GAP)),
      true,
    );
  });
  board.addEventListener("keydown", (event) => {
    const step = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
      Enter: [0, 0],
      " ": [0, 0],
    }[event.key];
    if (!step) return;
    event.preventDefault();
    ring.setAttribute("visibility", "visible");
    visit(
      [cursor[0] + step[0], cursor[1] + step[1]],
      !event.key.startsWith("Arrow"),
    );
  });
  board.addEventListener("blur", () =>
    ring.setAttribute("visibility", "hidden"),
  );

  /** @param {string} point @param {number} column @param {number} row */
  function drawPoint(point, column, row) {
    const [isBlack, isWhite, sign, label] = [
      scene.black.includes(point),
      scene.white.includes(point),
      scene.signs.get(point),
      scene.labels.get(point),
    ];
    const pen = {
      fill: "none",
      stroke: isBlack ? "#fff" : "#1c2230",
      "stroke-width": 2,
    };
    const signs = {
      safe: () =>
        shape("rect", { x: -7, y: -7, width: 14, height: 14, ...pen }),
      assumed: () => shape("circle", { r: 2.5, fill: pen.stroke }),
      dead: () => shape("path", { d: "M-7-7 7 7M7-7-7 7", ...pen }),
      corner: () =>
        shape("path", {
          d: "M0-11 11 0 0 11-11 0z",
          ...pen,
          stroke: "#b3261e",
          "stroke-width": 3,
        }),
      black: () =>
        shape("rect", { x: -4, y: -4, width: 8, height: 8, fill: "#1c2230" }),
      white: () =>
        shape("rect", {
          x: -4,
          y: -4,
          width: 8,
          height: 8,
          fill: "#fff",
          stroke: "#1c2230",
          "stroke-width": 0.7,
        }),
    };
    return shape(
      "g",
      { transform: `translate(${at(column)} ${at(row)})`, "data-point": point },
      shape("rect", {
        x: -GAP / 2,
        y: -GAP / 2,
        width: GAP,
        height: GAP,
        fill: scene.shaded.has(point) ? "#ffffff70" : "transparent",
      }),
      (isBlack || isWhite) &&
        shape("circle", {
          r: 15,
          fill: isBlack ? "#1c2230" : "#fff",
          stroke: "#1c2230",
          "data-stone": isBlack ? "black" : "white",
        }),
      point === scene.last && shape("circle", { r: 9, ...pen }),
      sign && signs[sign](),
      label &&
        shape("rect", {
          x: -15,
          y: -10,
          width: 30,
          height: 20,
          rx: 6,
          fill: "#17457f",
        }),
      label &&
        shape(
          "text",
          {
            fill: "#fff",
            style: `font: 700 ${label.length > 3 ? 9 : 12}px system-ui, sans-serif`,
            textLength: label.length > 4 ? 27 : undefined,
            lengthAdjust: "spacingAndGlyphs",
          },
          label,
        ),
    );
  }

  /** @param {Scene} next */
  function draw(next) {
    const { columns, rows } = (scene = next);
    const [right, bottom] = [at(columns.length - 1), at(rows.length - 1)];
    const lines = [
      ...columns.map((_, column) => `M${at(column)} ${at(0)}V${bottom}`),
      ...rows.map((_, row) => `M${at(0)} ${at(row)}H${right}`),
    ];
    board.setAttribute(
      "viewBox",
      `0 0 ${right + 0.8 * GAP} ${bottom + 0.8 * GAP}`,
    );
    board.replaceChildren(
      shape("path", {
        d: lines.join(""),
        stroke: "#5b4a27",
        "stroke-linecap": "square",
      }),
      ...columns.map((name, column) =>
        shape("text", { x: at(column), y: 14, fill: "#4a3b1c" }, name),
      ),
      ...rows.map((name, row) =>
        shape("text", { x: 13, y: at(row), fill: "#4a3b1c" }, name),
      ),
      ...rows.flatMap((number, row) =>
        columns.map((letter, column) =>
          drawPoint(letter + number, column, row),
        ),
      ),
      ring,
    );
  }

  return { element: box("stack", board, reading), draw };
}

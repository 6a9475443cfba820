// Where the vertices of a graph are on the editor's canvas.

import { range } from "../../dom.js";

/** @typedef {import("../../engine.js").Report} Report */
/** @typedef {import("../state.js").Place} Place */
/** @typedef {{x: number, y: number}} Point */

export const CANVAS = { width: 360, height: 280 };
/** The name of the ground, and its top edge, in a graph that has one. */
export const GROUND = { vertex: 0, y: 246 };

/** No vertex is nearer to the canvas's edge, or to the ground. */
const BORDER = 20;
/** The engine's layout is given this much room all round, for loops and curves. */
const MARGIN = 40;
const LONGEST_EDGE = 100;
const LONGEST_RISE = 56;
/** The spots that are tried for a new vertex are so far apart. */
const SPOT_GAP = 20;
const ELBOW_ROOM = 56;

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * The nearest point at which a vertex can be.
 * @param {Report} graph
 * @param {Point} point
 */
export function withinCanvas(graph, { x, y }) {
  const floor = graph.is_grounded ? GROUND.y : CANVAS.height;
  /** @type {(value: number, end: number) => number} */
  const clamp = (value, end) =>
    Math.round(Math.max(BORDER, Math.min(value, end - BORDER)));
  return { x: clamp(x, CANVAS.width), y: clamp(y, floor) };
}

/**
 * The engine's layout, scaled to fit. It is centred, or else stands on the ground.
 * @param {Report} graph
 * @returns {Place[]}
 */
function layOut({ vertices, is_grounded: isGrounded }) {
  /** @type {Report[]} */
  const all = vertices;
  const left = Math.min(...all.map(({ x }) => x));
  const right = Math.max(...all.map(({ x }) => x));
  const top = Math.min(...all.map(({ y }) => y));
  const bottom = Math.max(...all.map(({ y }) => y));

  const room = isGrounded ? GROUND.y - MARGIN : CANVAS.height - 2 * MARGIN;
  const fitAcross = (CANVAS.width - 2 * MARGIN) / (right - left);
  const fitDown = room / (bottom - top);
  const fitBoth = Math.min(LONGEST_EDGE, fitAcross, fitDown);
  const scaleX = isGrounded ? Math.min(LONGEST_EDGE, fitAcross) : fitBoth;
  const scaleY = isGrounded ? Math.min(LONGEST_RISE, fitDown) : fitBoth;
  const base = isGrounded
    ? GROUND.y
    : (CANVAS.height + (bottom - top) * scaleY) / 2;
  return all.map(({ name, x, y }) => ({
    vertex: name,
    x: CANVAS.width / 2 + (x - (left + right) / 2) * scaleX,
    y: base - (bottom - y) * scaleY,
  }));
}

/**
 * The place of every vertex but the ground: where it was put, or else where the engine has it.
 * @param {Report} graph
 * @param {Place[]} chosen
 * @returns {Place[]}
 */
export function placesOf(graph, chosen) {
  return layOut(graph)
    .filter(({ vertex }) => !graph.is_grounded || vertex !== GROUND.vertex)
    .map((usual) => {
      const { vertex } = usual;
      const place = chosen.find((each) => each.vertex === vertex) ?? usual;
      return { vertex, ...withinCanvas(graph, place) };
    });
}

/**
 * The places after an edit, which leaves every vertex where it was.
 * @param {Place[]} chosen
 * @param {Place[]} pinned Those of all the vertices, when the edit was asked for.
 * @param {Report[]} fields The editor's fields afterwards.
 */
export function placesAfterEdit(chosen, pinned, fields) {
  /** @type {Report[]} */
  const vertices = fields.flatMap((field) => field.vertices ?? []);
  const known = [...chosen, ...pinned];
  return vertices.flatMap(
    ({ name }) => known.find(({ vertex }) => vertex === name) ?? [],
  );
}

/**
 * A spot for a new vertex: as near to `anchor` as leaves room, or else the least crowded.
 * @param {Report} graph
 * @param {Point[]} taken
 * @param {Point} anchor
 */
export function freeSpot(graph, taken, anchor) {
  const spots = range(CANVAS.height / SPOT_GAP).flatMap((row) =>
    range(CANVAS.width / SPOT_GAP).map((column) =>
      withinCanvas(graph, { x: column * SPOT_GAP, y: row * SPOT_GAP }),
    ),
  );
  /** @param {Point} spot */
  const room = (spot) =>
    Math.min(ELBOW_ROOM, ...taken.map((place) => distance(place, spot)));
  const mostRoom = Math.max(...spots.map(room));
  return spots
    .filter((spot) => room(spot) === mostRoom)
    .sort((one, other) => distance(one, anchor) - distance(other, anchor))[0];
}

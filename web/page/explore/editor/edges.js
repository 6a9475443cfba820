// The course of each edge of a graph. Parallel edges bow apart, and loops nest.

import { CANVAS, distance, GROUND } from "./places.js";

/** @typedef {import("../../engine.js").Report} Report */
/** @typedef {import("./places.js").Point} Point */
/** @typedef {{ends: number[], owner: string}} Edge */

/**
 * @typedef {object} Course
 * @property {string} path For SVG.
 * @property {Point} end
 * @property {Point} approach The point from whose direction it arrives there.
 */

/** The gap between the middles of two parallel edges. */
const PARALLEL_GAP = 20;
/** A vertex is in an edge's way if going by it is no more than so much longer. */
const IN_THE_WAY = 2;
/** The share of its length by which such an edge bows, beyond one gap. */
const DETOUR_SHARE = 0.1;
/** How far the control points of a loop are from its vertex, and how much further for the next. */
const LOOP = { reach: 64, growth: 30, halfAngle: 0.65 };
/** Where the first loop on the ground stands, and the gap to the next. */
const GROUND_LOOP = { x: 36, gap: 50 };

/**
 * @param {Point} from
 * @param {number} angle
 * @param {number} length
 */
function toward(from, angle, length) {
  const x = from.x + length * Math.cos(angle);
  return { x, y: from.y + length * Math.sin(angle) };
}

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** @param {Point} point */
const pair = ({ x, y }) => `${x} ${y}`;

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} bow How far its middle is to the right of the straight line.
 * @returns {Course}
 */
function curve(from, to, bow) {
  const angle = bearing(from, to);
  const middle = toward(from, angle, distance(from, to) / 2);
  const control = toward(middle, angle + Math.PI / 2, 2 * bow);
  const path = `M${pair(from)}Q${pair(control)} ${pair(to)}`;
  return { path, end: to, approach: control };
}

/**
 * @param {Point} at
 * @param {number} angle
 * @param {number} inner How many loops lie inside it.
 * @returns {Course}
 */
function loop(at, angle, inner) {
  const reach = LOOP.reach + inner * LOOP.growth;
  const out = toward(at, angle - LOOP.halfAngle, reach);
  const back = toward(at, angle + LOOP.halfAngle, reach);
  const path = `M${pair(at)}C${pair(out)} ${pair(back)} ${pair(at)}`;
  return { path, end: at, approach: back };
}

/**
 * The direction, among eight, in which a loop best keeps clear of other edges and of the border.
 * @param {Point} at
 * @param {Point[]} neighbours
 * @param {number} floor
 */
function clearAngle(at, neighbours, floor) {
  /** @param {number} angle */
  function crowding(angle) {
    const { x, y } = toward(at, angle, LOOP.reach * 0.6);
    if (x < 0 || x > CANVAS.width || y < 0 || y > floor) return Infinity;
    const nearness = (/** @type {Point} */ other) =>
      Math.cos(angle - bearing(at, other));
    return Math.max(-1, ...neighbours.map(nearness));
  }
  const upFirst = [-2, -1, -3, 0, 4, 1, 3, 2].map((n) => (n * Math.PI) / 4);
  return upFirst.reduce((best, angle) =>
    crowding(angle) < crowding(best) ? angle : best,
  );
}

/**
 * @param {Report} graph
 * @param {import("../state.js").Place[]} places
 * @returns {Course[]} One for each edge, in order.
 */
export function courses(graph, places) {
  /** @type {Edge[]} */
  const edges = graph.edges;
  const byVertex = new Map(places.map((place) => [place.vertex, place]));
  const floor = graph.is_grounded ? GROUND.y : CANVAS.height;

  /**
   * Where an edge meets a vertex. It meets the ground just below its other end.
   * @type {(vertex: number, otherEnd: number) => Point}
   */
  const endAt = (vertex, otherEnd) =>
    byVertex.get(vertex) ?? { x: byVertex.get(otherEnd)?.x ?? 0, y: GROUND.y };

  /** @type {(vertex: number, inner: number) => Course} */
  function loopAt(vertex, inner) {
    const at = byVertex.get(vertex);
    if (!at) {
      const x = (GROUND_LOOP.x + inner * GROUND_LOOP.gap) % CANVAS.width;
      return loop({ x, y: GROUND.y }, -Math.PI / 2, 0);
    }
    const neighbours = edges
      .filter(({ ends }) => ends.includes(vertex))
      .flatMap(({ ends }) => ends.filter((end) => end !== vertex))
      .map((end) => endAt(end, vertex));
    return loop(at, clearAngle(at, neighbours, floor), inner);
  }

  /** @type {(from: number, to: number, edge: Edge, parallel: Edge[]) => number} */
  function bow(from, to, edge, parallel) {
    const offset = parallel.indexOf(edge) - (parallel.length - 1) / 2;
    // An edge that runs the other way has its right on the other side.
    const spread = (from < to ? 1 : -1) * offset * PARALLEL_GAP;
    return spread + detour(endAt(from, to), endAt(to, from), from < to);
  }

  /**
   * How far an edge must bow so as not to hide behind vertices that lie in its way.
   * @type {(from: Point, to: Point, isAscending: boolean) => number}
   */
  function detour(from, to, isAscending) {
    const length = distance(from, to);
    /** @param {Point} other */
    const isInTheWay = (other) =>
      other !== from &&
      other !== to &&
      distance(from, other) + distance(other, to) < length + IN_THE_WAY;
    if (!places.some(isInTheWay)) return 0;
    return (isAscending ? 1 : -1) * (PARALLEL_GAP + length * DETOUR_SHARE);
  }

  return edges.map((edge) => {
    const [from, to] = edge.ends;
    const parallel = edges.filter(
      ({ ends: [a, b] }) =>
        (a === from && b === to) || (a === to && b === from),
    );
    if (from === to) return loopAt(from, parallel.indexOf(edge));
    return curve(
      endAt(from, to),
      endAt(to, from),
      bow(from, to, edge, parallel),
    );
  });
}

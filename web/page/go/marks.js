// The user's marks on a Go board, and what is drawn on the board for them and for an analysis.

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {import("./goban.js").Scene} Scene */
/** @typedef {import("./goban.js").Sign} Sign */
/** @typedef {Pick<Scene, "columns" | "rows" | "black" | "white" | "last">} Position */

/**
 * @typedef {object} Marks
 * @property {string[]} safe
 * @property {string[]} dead
 * @property {string} region A point of the one region to study, or nothing.
 */

/** @type {Marks} */
export const UNMARKED = { safe: [], dead: [], region: "" };

/** @param {Position} position */
export function stonesOf({ black, white }) {
  return [...black, ...white];
}

/**
 * The marks after a stone has been given one, or has lost it if it had it.
 * @param {Marks} marks
 * @param {"safe" | "dead"} kind
 * @param {string} stone
 */
export function withMarkToggled(marks, kind, stone) {
  const changed = {
    safe: marks.safe.filter((point) => point !== stone),
    dead: marks.dead.filter((point) => point !== stone),
  };
  if (!marks[kind].includes(stone)) changed[kind].push(stone);
  return changed;
}

/**
 * The marks for the rectangle between two corners. The stones outside it are safe, and the region
 * nearest its middle is studied.
 * @param {Marks} marks
 * @param {Position} position
 * @param {string[]} corners
 * @returns {Marks}
 */
export function withOutline(marks, position, corners) {
  const { columns, rows } = position;
  /** @param {string} point */
  function placeOf(point) {
    return { x: columns.indexOf(point[0]), y: rows.indexOf(point.slice(1)) };
  }
  const [a, b] = corners.map(placeOf);
  /** @param {string} point */
  function isInside(point) {
    const { x, y } = placeOf(point);
    return (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
  }
  /** @param {string} point */
  function fromMiddle(point) {
    const { x, y } = placeOf(point);
    return Math.hypot(x - (a.x + b.x) / 2, y - (a.y + b.y) / 2);
  }

  const stones = stonesOf(position);
  const emptyInside = rows
    .flatMap((row) => columns.map((column) => column + row))
    .filter((point) => isInside(point) && !stones.includes(point))
    .sort((p, q) => fromMiddle(p) - fromMiddle(q));
  return {
    region: emptyInside[0] ?? "",
    dead: marks.dead.filter(isInside),
    safe: stones.filter(
      (point) => !isInside(point) || marks.safe.includes(point),
    ),
  };
}

/**
 * A position with nothing drawn on it.
 * @param {Position} position
 * @returns {Scene}
 */
export function plainScene(position) {
  return {
    ...position,
    signs: new Map(),
    labels: new Map(),
    shaded: new Set(),
  };
}

/**
 * Shades the regions, and writes each one's miai value on its best moves.
 * @param {Scene} scene
 * @param {Report} analysis
 */
function addRegions(scene, { regions, unvalued }) {
  for (const { points } of [...regions, ...unvalued]) {
    for (const point of points) scene.shaded.add(point);
  }
  for (const { miai, best_moves } of regions) {
    // The numerator of the fraction has its sign.
    if (parseInt(miai) <= 0) continue;
    for (const point of [...best_moves.black, ...best_moves.white]) {
      scene.labels.set(point, miai);
    }
  }
  for (const { points } of unvalued) scene.labels.set(points[0], "?");
}

/**
 * A position with the user's marks and, once it has come, the engine's analysis.
 * @param {Position} position
 * @param {Marks} marks
 * @param {Report | undefined} analysis
 */
export function markedScene(position, marks, analysis) {
  const scene = plainScene(position);
  /**
   * A later sign takes the place of an earlier one.
   * @param {Sign} sign
   * @param {string[]} points
   */
  function put(sign, points) {
    for (const point of points) scene.signs.set(point, sign);
  }

  if (analysis) {
    for (const colour of /** @type {const} */ (["black", "white"])) {
      /** @type {string[]} */
      const territory = analysis.territory[colour];
      put(
        colour,
        territory.filter((point) => !position[colour].includes(point)),
      );
    }
    put("assumed", analysis.stones.assumed);
    put("dead", analysis.stones.dead);
    addRegions(scene, analysis);
  }
  put("dead", marks.dead);
  put("safe", marks.safe);
  return scene;
}

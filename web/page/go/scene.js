// What is on the board: the stones, the marks, the outline, and the engine's findings.

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {Record<"top" | "bottom" | "left" | "right", boolean>} Sides */

/**
 * A position, as the engine gives it. A point is named by its column and its row, like D4.
 * @typedef {object} Position
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {Sides} open_sides Those beyond which the board goes on unseen.
 * @property {string[]} unknown The points that could hold anything.
 * @property {string[]} black
 * @property {string[]} white
 * @property {string[][]} chains
 * @property {string | null} last The point of the last move.
 * @property {string[]} safe The stones that have a mark here, the user's or the file's.
 * @property {string[]} dead
 * @property {number} move
 * @property {number} moves
 * @property {string | null} illegal_move Why the record stops short, if it does.
 * @property {string | null} to_play By the record, like "Black".
 * @property {string | null} komi The file's.
 * @property {string | null} rules The file's.
 * @property {string[]} known_rules
 */

/**
 * @typedef {"safe" | "dead" | "wall" | "assumed" | "doomed" | "black" | "white" | "unknown"} Sign
 */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Map<string, Sign>} signs
 * @property {Map<string, string>} letters The letter of each point's region.
 * @property {Map<string, string>} labels
 * @property {Set<string>} shaded
 * @property {string[]} better The points that were better than the last move.
 * @property {string[]} outline Two opposite corners, or none.
 * @property {string} corner The first corner of a new outline.
 */

/**
 * A position with nothing drawn on it but its outline.
 * @param {Position} position
 * @param {{outline: string[], corner: string}} state
 * @returns {Scene}
 */
export function plainScene(position, { outline, corner }) {
  return {
    position,
    signs: new Map(position.unknown.map((point) => [point, "unknown"])),
    letters: new Map(),
    labels: new Map(),
    shaded: new Set(),
    better: [],
    outline,
    corner,
  };
}

/**
 * @param {Position} position
 * @param {string} point
 */
export function stoneAt({ black, white }, point) {
  if (black.includes(point)) return "black";
  return white.includes(point) ? "white" : "empty";
}

/**
 * A later sign takes the place of an earlier one.
 * @param {Scene} scene
 * @param {Sign} sign
 * @param {string[]} points
 */
function put(scene, sign, points) {
  for (const point of points) scene.signs.set(point, sign);
}

/**
 * Shades the regions, and writes their letters and their miai values.
 * @param {Scene} scene
 * @param {Report} analysis
 */
function addRegions(scene, { regions, unvalued, summary }) {
  /** @param {string} point */
  const isEmpty = (point) => stoneAt(scene.position, point) === "empty";
  scene.shaded = new Set(summary.in_regions);
  for (const { points, label } of regions) {
    for (const point of points.filter(isEmpty)) scene.letters.set(point, label);
  }
  for (const [point, miai] of Object.entries(summary.labels)) {
    scene.labels.set(point, miai);
  }
  // Such a region may be most of the board, so it has its letter only once.
  for (const { points, label } of unvalued) {
    const point = points.find(isEmpty) ?? points[0];
    scene.letters.set(point, label);
    scene.labels.set(point, "?");
  }
}

/**
 * Draws the engine's analysis, once it has come, and over that the marks.
 * @param {Scene} scene
 * @param {Report | undefined} analysis
 */
export function addFindings(scene, analysis) {
  const { position } = scene;
  if (analysis) {
    for (const colour of /** @type {const} */ (["black", "white"])) {
      /** @type {string[]} */
      const territory = analysis.territory[colour];
      const points = territory.filter(
        (point) => stoneAt(position, point) !== colour,
      );
      put(scene, colour, points);
    }
    put(scene, "assumed", analysis.stones.assumed);
    put(scene, "doomed", analysis.stones.dead);
    put(scene, "wall", analysis.outline?.walls ?? []);
    addRegions(scene, analysis);
  }
  put(scene, "dead", position.dead);
  put(scene, "safe", position.safe);
}

// The state of Explore, and what follows from it without the engine.

import { loadsRuleFile, RULE_FILE, SAMPLE_RULES } from "../rule-editor.js";

/**
 * @typedef {object} Move
 * @property {string} player
 * @property {string} move Its words.
 * @property {boolean} blocks Whether the player does not make it, but forbids it to the other.
 */

/**
 * Where a vertex has been put, in the units of the graph editor's canvas.
 * @typedef {{vertex: number, x: number, y: number}} Place
 */

/**
 * A position as it was typed or drawn.
 * @typedef {{text: string, places: Place[]}} Drawing
 */

/**
 * One term of the sum.
 * @typedef {object} Part
 * @property {string} text
 * @property {Place[]} places A vertex with no place is where the engine would draw it.
 * @property {boolean} subtracted
 * @property {(Drawing & {ruleset: string})[]} earlier What it was under each ruleset that it has
 *   left by the menu.
 */

/**
 * @typedef {object} State
 * @property {Part[]} parts
 * @property {boolean} misere
 * @property {string} rules The text of the user's rule file.
 * @property {Move[]} line The moves that have been played.
 * @property {string} playedIn The `gameOf` the state in which they were played. In any other game
 *   they are set aside. A link may leave it empty, to mean its own game.
 */

/** @typedef {import("../store.js").Store<State>} ExploreStore */

/**
 * @param {string} text
 * @returns {Part}
 */
export function newPart(text) {
  return { text, places: [], subtracted: false, earlier: [] };
}

/** @type {import("../shape.js").Shape<State>} */
export const SHAPE = {
  start: {
    parts: [newPart('domineering("....|....|...#")')],
    misere: false,
    rules: SAMPLE_RULES,
    line: [],
    playedIn: "",
  },
  items: {
    parts: newPart("0"),
    places: { vertex: 0, x: 0, y: 0 },
    earlier: { ruleset: "", text: "0", places: [] },
    line: { player: "left", move: "", blocks: false },
  },
};

/** The fields of a state in which no move has been played. */
export const UNPLAYED = { line: [], playedIn: "" };

/**
 * The files that an expression needs.
 * @param {string} text
 * @param {string} rules
 * @returns {Record<string, string>}
 */
export function filesFor(text, rules) {
  return loadsRuleFile(text) ? { [RULE_FILE]: rules } : {};
}

/**
 * The whole sum, as the calculator reads it.
 * @param {Readonly<State>} state
 */
export function expression({ parts, misere }) {
  let sum = "";
  for (const [index, { text, subtracted }] of parts.entries()) {
    if (subtracted) {
      sum += ` - (${text})`;
    } else if (index > 0) {
      sum += ` + (${text})`;
    } else {
      sum += parts.length > 1 ? `(${text})` : text;
    }
  }
  return misere ? `misere(${sum.trim()})` : sum.trim();
}

/**
 * A text that changes whenever the start or its rules do.
 * @param {Readonly<State>} state
 */
export function gameOf(state) {
  const start = expression(state);
  return loadsRuleFile(start) ? `${start}\n${state.rules}` : start;
}

/**
 * The moves that have been played in the game as it now is.
 * @param {Readonly<State>} state
 */
export function lineOf(state) {
  return ["", gameOf(state)].includes(state.playedIn) ? state.line : [];
}

/**
 * The parts, with some fields of one changed.
 * @param {Readonly<State>} state
 * @param {number} index
 * @param {Partial<Part>} fields
 */
export function partsWith(state, index, fields) {
  return state.parts.with(index, { ...state.parts[index], ...fields });
}

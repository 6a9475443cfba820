// How the user's marks change: by a press on a stone, and by going to another move.

import { allNotes, NO_LINE, NO_NOTES } from "./state.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {Readonly<import("./state.js").State>} State */

/**
 * The fields for another move. The notes on this one are put by, and that one's are taken up.
 * @param {State} state
 * @param {number} move It may be the record's last, or beyond either end.
 * @param {number} moves How many the record has.
 */
export function atMove(state, move, moves) {
  /** @param {number} number */
  const place = (number) =>
    number < 0 || number >= moves ? NO_NOTES.move : number;
  const target = place(Math.max(move, 0));
  if (target === place(state.move)) return {};

  const notes = allNotes(state);
  const found = notes.find((other) => place(other.move) === target);
  return {
    ...(found ?? NO_NOTES),
    move: target,
    otherMoves: notes.filter((other) => other !== found),
    corner: "",
    ...NO_LINE,
  };
}

/**
 * The marks after a stone's chain has been given one, or has lost it if it had it.
 * @param {State} state
 * @param {Position} position
 * @param {"safe" | "dead"} kind
 * @param {string} stone
 */
export function withMarkToggled(state, position, kind, stone) {
  const chain = position.chains.find((stones) => stones.includes(stone)) ?? [];
  /** @param {string} point */
  const isElsewhere = (point) => !chain.includes(point);
  const marks = {
    safe: state.safe.filter(isElsewhere),
    dead: state.dead.filter(isElsewhere),
    unmarked: state.unmarked.filter(isElsewhere),
  };
  const list = position[kind].includes(stone) ? "unmarked" : kind;
  marks[list].push(stone);
  return marks;
}

/**
 * The marks with which no stone of a position has one, whether the user's or the file's.
 * @param {State} state
 * @param {Position} position
 */
export function withoutMarks(state, position) {
  const marked = [...position.safe, ...position.dead];
  const chains = position.chains.filter(([stone]) => marked.includes(stone));
  const unmarked = [...state.unmarked, ...chains.map(([stone]) => stone)];
  return { safe: [], dead: [], unmarked };
}

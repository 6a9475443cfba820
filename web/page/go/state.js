// The state of the Go view, and the requests that follow from it.

/** @typedef {"safe" | "dead" | "region" | "outline"} Tool */
/** @typedef {"" | "black_first" | "white_first"} Line */
/** @typedef {"" | "black" | "white"} Turn */
/** @typedef {"10" | "20" | "40" | "all"} ReviewLength */

/**
 * What the user has said of the position after one move. A stone stands for its chain.
 * @typedef {object} Notes
 * @property {number} move
 * @property {string[]} safe
 * @property {string[]} dead
 * @property {string[]} unmarked The stones that have lost a mark of an earlier move, or the file's.
 * @property {Turn} turn Who is to play, in place of the record's word.
 */

/**
 * @typedef {object} Source
 * @property {string} record
 * @property {boolean} bytes Whether each character is a byte of a file, for the engine to decode.
 */

/**
 * @typedef {object} Settings
 * @property {number} game Which game of the file, from 1.
 * @property {Notes[]} otherMoves The notes on the moves that are not shown.
 * @property {Tool} tool
 * @property {string} region A point of the one region to study, or nothing.
 * @property {string[]} outline Two opposite corners, or none.
 * @property {string} corner The first corner of a new outline, until the second is pressed.
 * @property {string} komi In place of the file's, unless it is empty.
 * @property {string} rules Likewise.
 * @property {boolean} strict
 * @property {Line} line The best line that is shown, if any.
 * @property {number} step How many of its moves.
 * @property {number} reviewed The last move of the review.
 * @property {ReviewLength} reviewLength How many moves it goes back.
 */

/** @typedef {Source & Notes & Settings} State */
/** @typedef {import("../store.js").Store<State>} Store */

/** The move that stands for the end of the record. */
export const AT_END = -1;
/** No review ends before the first move. */
export const NO_REVIEW = 0;
/** @type {Pick<State, "line" | "step">} */
export const NO_LINE = { line: "", step: 0 };
/** @type {Pick<State, "region" | "outline" | "corner">} */
export const WHOLE_BOARD = { region: "", outline: [], corner: "" };
/** @type {Notes} */
export const NO_NOTES = {
  move: AT_END,
  safe: [],
  dead: [],
  unmarked: [],
  turn: "",
};

/** All that belongs to one game, as it is when that is opened. */
export const FRESH_GAME = {
  game: 1,
  ...NO_NOTES,
  otherMoves: [],
  ...WHOLE_BOARD,
  komi: "",
  rules: "",
  ...NO_LINE,
  reviewed: NO_REVIEW,
};

const EXAMPLE = `$$B Three corridors
$$ +-------------------+
$$ | . X X X X O O O . |
$$ | X X . . . O O O O |
$$ | . X X X X O O O . |
$$ | X X X X O O O O O |
$$ | X X X X . . . . O |
$$ | X X X X O O O O O |
$$ | X X X X X O O O O |
$$ | X X O . . O O O O |
$$ | X X X X X O O O O |
$$ +-------------------+
`;

/** @type {import("../shape.js").Shape<State>} */
export const SHAPE = {
  start: {
    record: EXAMPLE,
    bytes: false,
    ...FRESH_GAME,
    tool: "dead",
    strict: false,
    reviewLength: "20",
  },
  items: {
    safe: "",
    dead: "",
    unmarked: "",
    outline: "",
    otherMoves: NO_NOTES,
  },
  choices: {
    tool: ["safe", "dead", "region", "outline"],
    line: ["", "black_first", "white_first"],
    turn: ["", "black", "white"],
    reviewLength: ["10", "20", "40", "all"],
  },
};

/**
 * Makes a step that calls for a new analysis, and so leaves the best line of the old one.
 * @param {Store} store
 * @param {Partial<State>} fields
 * @param {string} gesture
 */
export function reanalyse(store, fields, gesture = "") {
  store.change({ ...fields, ...NO_LINE }, gesture);
}

/**
 * A number by which moves are in their order.
 * @param {number} move
 */
export function rank(move) {
  return move < 0 ? Number.MAX_SAFE_INTEGER : move;
}

/**
 * The notes on every move that has any, in the order of the moves.
 * @param {Readonly<State>} state
 * @returns {Notes[]}
 */
export function allNotes({ otherMoves, move, safe, dead, unmarked, turn }) {
  /** @param {Notes} notes */
  const hasContent = (notes) =>
    notes.turn !== "" ||
    [notes.safe, notes.dead, notes.unmarked].some((list) => list.length > 0);
  return [...otherMoves, { move, safe, dead, unmarked, turn }]
    .filter(hasContent)
    .sort((one, other) => rank(one.move) - rank(other.move));
}

/** @param {number} move */
function moveField(move) {
  return move < 0 ? null : move;
}

/**
 * The fields that choose the position after a move. The engine decides which marks hold there.
 * @param {Readonly<State>} state
 * @param {number} lastMove
 */
function positionFields(state, lastMove) {
  const marks = allNotes(state)
    .filter(({ move }) => rank(move) <= rank(lastMove))
    .map(({ move, safe, dead, unmarked }) => ({
      move: moveField(move),
      safe,
      dead,
      unmarked,
    }));
  return {
    command: "go",
    record: state.record,
    bytes: state.bytes,
    game: state.game,
    legal_part: true,
    move: moveField(lastMove),
    marks,
    komi: state.komi || null,
    rules: state.rules || null,
    strict: state.strict,
  };
}

/** @param {Readonly<State>} state */
export function analysisRequest(state) {
  return {
    ...positionFields(state, state.move),
    region: state.region || null,
    outline: state.outline,
    to_play: state.turn || null,
  };
}

/** @param {Readonly<State>} state */
export function reviewRequest(state) {
  if (state.reviewed === NO_REVIEW) return null;
  const last = state.reviewLength === "all" ? null : Number(state.reviewLength);
  return { ...positionFields(state, state.reviewed), review: true, last };
}

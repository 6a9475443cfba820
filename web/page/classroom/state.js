// The Classroom's state, and the requests that follow from it.

/** @typedef {"piles" | "target"} GameKind */
/** @typedef {"wins" | "loses"} Ending */
/** @typedef {"takes" | "ending" | "size"} Rule */
/** @typedef {"" | "table" | "why" | "strategy" | "change" | "worksheet"} Panel */

/**
 * @typedef {object} State
 * @property {GameKind} game
 * @property {string} piles The counters in each pile, as typed.
 * @property {string} target
 * @property {string} takes The allowed moves, as typed.
 * @property {Ending} ending What the last move does.
 * @property {"computer" | "friend"} opponent
 * @property {"left" | "right"} first The pupil, or the computer.
 * @property {number} seed
 * @property {string[]} lines All that has been said in the game: moves, "undo", "hint" and "why".
 * @property {number} step How many of the moves are shown, or `NOW` for all.
 * @property {boolean} projector
 * @property {Panel} panel The one that is open.
 * @property {string} guesses A letter for each box of the table: W, L, or a dot for none.
 * @property {"guesses" | "marks" | "answers"} showing What the table shows.
 * @property {number[]} opened Which branch of each round of replies is open.
 * @property {boolean} allReplies Whether a long first round is shown in full.
 * @property {string} strategy It is empty until one is typed.
 * @property {Rule} changed The one rule that is changed.
 * @property {string} newTakes It is empty while it is the same as the game's own.
 * @property {string} newSize The same.
 * @property {number} sheet The number of the worksheet.
 */

/** @typedef {import("../store.js").Store<State>} Store */

export const NOW = -1;
const SEEDS = 1_000_000;

/** @type {import("../shape.js").Shape<State>} */
export const shape = {
  start: {
    game: "piles",
    piles: "14",
    target: "21",
    takes: "1, 2, 3",
    ending: "wins",
    opponent: "computer",
    first: "left",
    seed: 1,
    lines: [],
    step: NOW,
    projector: false,
    panel: "",
    guesses: "",
    showing: "guesses",
    opened: [],
    allReplies: false,
    strategy: "",
    changed: "takes",
    newTakes: "",
    newSize: "",
    sheet: 1,
  },
  items: { lines: "", opened: 0 },
  choices: {
    game: ["piles", "target"],
    ending: ["wins", "loses"],
    opponent: ["computer", "friend"],
    first: ["left", "right"],
    panel: ["", "table", "why", "strategy", "change", "worksheet"],
    showing: ["guesses", "marks", "answers"],
    changed: ["takes", "ending", "size"],
  },
};

/** @param {State} state */
export function sizeOf({ game, piles, target }) {
  return game === "target" ? target : piles;
}

/**
 * The game as the engine reads it. Wide digits and the like become plain ones.
 * @param {State} state
 */
export function typedGame(state) {
  return {
    kind: state.game,
    size: sizeOf(state).normalize("NFKC"),
    takes: state.takes.normalize("NFKC"),
    ending: state.ending,
  };
}

/**
 * The game with its one change.
 * @param {State} state
 */
export function changedGame(state) {
  const game = typedGame(state);
  switch (state.changed) {
    case "takes":
      return { ...game, takes: state.newTakes.normalize("NFKC") || game.takes };
    case "size":
      return { ...game, size: state.newSize.normalize("NFKC") || game.size };
    case "ending":
      return { ...game, ending: game.ending === "wins" ? "loses" : "wins" };
  }
}

/**
 * A request about the rules alone.
 * @param {State} state
 * @param {string} show
 */
export function rulesRequest(state, show) {
  return { command: "classroom", show, game: typedGame(state) };
}

/**
 * A request about the game in play. The engine keeps nothing, so it has the whole game so far.
 * @param {State} state
 * @param {string} show
 */
export function playRequest(state, show) {
  return {
    ...rulesRequest(state, show),
    friend: state.opponent === "friend",
    computer_starts: state.first === "right",
    seed: state.seed,
    lines: state.lines,
  };
}

/**
 * What changes when these lines are said.
 * @param {State} state
 * @param {string[]} lines
 * @returns {Partial<State>}
 */
export function afterMoves(state, lines) {
  return {
    lines: [...state.lines, ...lines],
    step: NOW,
    opened: [],
    allReplies: false,
  };
}

/**
 * What changes when the game begins again. If "Why?" is open, the new record says that it is asked.
 * @param {State} state
 */
export function afterRestart(state) {
  const seed = Math.floor(Math.random() * SEEDS);
  const lines = state.panel === "why" ? ["why"] : [];
  return { ...afterMoves({ ...state, lines }, []), seed };
}

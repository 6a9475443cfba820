// The classroom's state, and the game that its settings describe, in the calculator's language.

import { range } from "../dom.js";

export const MOST_COUNTERS = 100;
const MOST_PILES = 6;
export const ENDINGS = { wins: "wins", loses: "loses" };

export const start = {
  /** "piles", or "target" for a race to a total. */
  game: "piles",
  piles: "14",
  target: "21",
  takes: "1, 2, 3",
  /** Whether the last move "wins" or "loses". */
  ending: "wins",
  /** "computer" or "friend". Against the computer, the user is Left. */
  opponent: "computer",
  first: "left",
  seed: 1,
  /** All that has been said to the engine's `play`: moves, "undo" and "hint". */
  lines: /** @type {string[]} */ ([]),
  /** The open panel, and what has been entered in each. */
  panel: "",
  guesses: "",
  strategy: "always take the most",
  newTakes: "1, 2, 3, 4",
  newEnding: "wins",
  sheet: 1,
};

/** @typedef {typeof start} State */
/** @typedef {ReturnType<typeof describe>} Game */

/**
 * Whole numbers as people list them, with runs like 1-4; or none, if that is not what this is.
 * @param {string} text
 */
function numbers(text) {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s*(\.\.+|-|–|\bto\b)\s*/g, "-")
    .split(/[\s,;]+|\bor\b|\band\b/)
    .filter(Boolean);
  const all = [];
  for (const word of words) {
    const run = word.match(/^(\d{1,3})(?:-(\d{1,3}))?$/);
    if (!run) return [];
    const from = Number(run[1]);
    const to = Number(run[2] ?? run[1]);
    if (from < 1 || from > to || to > MOST_COUNTERS) return [];
    all.push(...range(to - from + 1).map((step) => from + step));
  }
  return all;
}

/**
 * The expressions for a game. If it has a `fault`, they mean nothing.
 * @param {State} state
 */
export function describe({ game, piles, target, takes, ending }) {
  const isTarget = game === "target";
  const sizes = numbers(isTarget ? target : piles);
  const takesAny = /^\s*(any|all)/i.test(takes);
  const steps = numbers(takesAny ? `1-${sizes[0]}` : takes);

  let fault = "";
  if (sizes.length === 0 || sizes.length > (isTarget ? 1 : MOST_PILES)) {
    const wanted = isTarget ? "one target" : `up to ${MOST_PILES} piles, each`;
    fault = `give ${wanted} from 1 to ${MOST_COUNTERS}`;
  } else if (steps.length === 0) {
    fault = `give the allowed moves like 1, 2, 3 or 1-4, each up to ${MOST_COUNTERS}; or write any`;
  }

  const stepList = `[${steps.join(", ")}]`;
  const pileRules = takesAny ? "nim" : `subtraction(${stepList})`;
  /** @param {string} text */
  const withEnding = (text) => (ending === "loses" ? `misere(${text})` : text);

  /**
   * The position with these piles, or with this one total so far.
   * @param {number[]} counts
   */
  function at(counts) {
    if (isTarget) {
      return withEnding(`target(${sizes[0]}, ${stepList}, total=${counts[0]})`);
    }
    return withEnding(`${pileRules}(${counts.join(", ")})`);
  }

  return {
    isTarget,
    /** The piles at the start, or the one target. */
    sizes,
    at,
    position: at(isTarget ? [0] : sizes),
    /** The same game for every size. */
    family: withEnding(isTarget ? `target(n, ${stepList})` : pileRules),
    fault,
  };
}

// The table of winning and losing positions, to fill in and have checked.

import { box, button, fill, h, note } from "../dom.js";

/** @typedef {"guesses" | "marks" | "answers"} Showing */

const WIN = "W";
const LOSS = "L";
const BLANK = ".";
/** @type {Record<string, {word: string, symbol: string, next: string}>} */
const LETTERS = {
  [BLANK]: { word: "blank", symbol: "?", next: WIN },
  [WIN]: { word: "win", symbol: WIN, next: LOSS },
  [LOSS]: { word: "lose", symbol: LOSS, next: BLANK },
};
const UNMARKED = { symbol: "", word: "", className: "" };
const RIGHT = { symbol: " ✓", word: ", right", className: "" };
const WRONG = { symbol: " ✗", word: ", wrong", className: "wrong" };

/**
 * @param {object} table
 * @param {string[]} table.labels The position in each cell.
 * @param {string[]} table.outcomes The engine's outcome for each.
 * @param {string} table.guessed A letter for each: W, L, or a dot for none.
 * @param {number} [table.columns] How many cells make a row, if they form a grid.
 * @param {(guessed: string) => void} onChange
 */
export function outcomeTable({ labels, outcomes, guessed, columns }, onChange) {
  /** @type {string[]} */
  const answers = outcomes.map((outcome) => (outcome === "P" ? LOSS : WIN));
  const guesses = answers.map((_, index) =>
    [WIN, LOSS].includes(guessed[index]) ? guessed[index] : BLANK,
  );
  const cells = box("cells");
  const verdict = h("p", { role: "status" });
  if (columns) {
    cells.classList.add("grid");
    cells.style.setProperty("--columns", String(columns));
  }

  /** @param {number} index */
  function markOf(index) {
    if (guesses[index] === BLANK) return UNMARKED;
    return guesses[index] === answers[index] ? RIGHT : WRONG;
  }

  /** @param {number} index */
  function cycle(index) {
    guesses[index] = LETTERS[guesses[index]].next;
    onChange(guesses.join(""));
    draw("guesses");
  }

  /**
   * @param {number} index
   * @param {Showing} showing
   */
  function cell(index, showing) {
    const letter = showing === "answers" ? answers[index] : guesses[index];
    const mark = showing === "marks" ? markOf(index) : UNMARKED;
    const attributes = {
      type: "button",
      class: `cell ${letter} ${mark.className}`,
      "data-key": index,
      "aria-label": `${labels[index]}: ${LETTERS[letter].word}${mark.word}`,
      onclick: () => cycle(index),
    };
    return h(
      "button",
      attributes,
      h("small", {}, labels[index]),
      h("strong", {}, LETTERS[letter].symbol + mark.symbol),
    );
  }

  function tally() {
    const marks = guesses.map((_, index) => markOf(index));
    const [right, wrong, blank] = [RIGHT, WRONG, UNMARKED].map(
      (kind) => marks.filter((mark) => mark === kind).length,
    );
    return `${right} right, ${wrong} wrong, ${blank} blank.`;
  }

  /** @param {Showing} showing */
  function draw(showing) {
    fill(cells, ...answers.map((_, index) => cell(index, showing)));
    fill(verdict, showing === "marks" && tally());
  }

  draw("guesses");
  return [
    note(
      "Click to mark a position W if the player to move wins, or L if that player loses.",
    ),
    cells,
    box(
      "row",
      button("Check my table", () => draw("marks"), { class: "primary" }),
      button("Show the answers", () => draw("answers")),
      verdict,
    ),
  ];
}

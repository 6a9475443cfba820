// The table of winning and losing positions, to fill in and have checked.

import { box, button, fill, h, note } from "../dom.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {{counts: number[], wins: boolean, is_start: boolean}} Cell */
/** @typedef {{caption: string, rows: Cell[][]}} Grid */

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
 * @param {string} guesses
 * @param {number} index
 */
function guessAt(guesses, index) {
  return [WIN, LOSS].includes(guesses[index]) ? guesses[index] : BLANK;
}

/**
 * @param {Cell} cell
 * @param {string} guess
 */
function markOf({ wins }, guess) {
  if (guess === BLANK) return UNMARKED;
  return (guess === WIN) === wins ? RIGHT : WRONG;
}

/** One box of the table. A table may have ten thousand, so each is changed only if it must be. */
class Box {
  #letter = h("strong");
  #drawn = "";

  /**
   * @param {Cell} cell
   * @param {() => void} onClick
   */
  constructor(cell, onClick) {
    this.cell = cell;
    this.name = cell.counts.join(", ");
    const attributes = { type: "button", onclick: onClick };
    this.element = h(
      "button",
      attributes,
      h("small", {}, this.name),
      this.#letter,
    );
  }

  /**
   * @param {string} guess
   * @param {State["showing"]} showing
   */
  draw(guess, showing) {
    const answer = this.cell.wins ? WIN : LOSS;
    const letter = showing === "answers" ? answer : guess;
    const mark = showing === "marks" ? markOf(this.cell, guess) : UNMARKED;
    const label = `${this.name}: ${LETTERS[letter].word}${mark.word}`;
    if (label === this.#drawn) return;
    this.#drawn = label;
    this.element.className = `cell ${letter} ${mark.className}`;
    this.element.classList.toggle("start", this.cell.is_start);
    this.element.setAttribute("aria-label", label);
    this.#letter.textContent = LETTERS[letter].symbol + mark.symbol;
  }
}

/**
 * @param {Box[]} boxes
 * @param {string} guesses
 */
function tally(boxes, guesses) {
  const marks = boxes.map(({ cell }, index) =>
    markOf(cell, guessAt(guesses, index)),
  );
  const [right, wrong, blank] = [RIGHT, WRONG, UNMARKED].map(
    (kind) => marks.filter((mark) => mark === kind).length,
  );
  return `${right} right, ${wrong} wrong, ${blank} blank.`;
}

/**
 * The table's elements, and a function that brings them up to date with the state.
 * @param {import("./state.js").Store} store
 * @param {{instruction: string, grids: Grid[]}} table
 */
export function outcomeTable(store, { instruction, grids }) {
  /** @type {Box[]} */
  const boxes = [];

  /** @param {number} index */
  function cycle(index) {
    const { guesses, showing } = store.state;
    // With the answers showing, the pupil cannot see what a click would change.
    if (showing === "answers") return;
    const letters = [...guesses.padEnd(index + 1, BLANK)];
    letters[index] = LETTERS[guessAt(guesses, index)].next;
    store.change({ guesses: letters.join(""), showing: "guesses" });
  }

  /** @param {Cell} cell */
  function addBox(cell) {
    const index = boxes.length;
    boxes.push(new Box(cell, () => cycle(index)));
    return boxes[index].element;
  }

  /** @param {Grid} grid */
  function gridElement({ caption, rows }) {
    const cells = box("cells", ...rows.flat().map(addBox));
    if (rows[0][0].counts.length === 1) return cells;
    cells.classList.add("grid");
    cells.style.setProperty("--columns", String(rows[0].length));
    return box("stack", caption && h("h3", {}, caption), box("scroll", cells));
  }

  const gridElements = grids.map(gridElement);
  const controls = box("row");

  function draw() {
    const { guesses, showing } = store.state;
    for (const [index, one] of boxes.entries()) {
      one.draw(guessAt(guesses, index), showing);
    }
    const isRevealed = showing === "answers";
    fill(
      controls,
      button("Check my table", () => store.change({ showing: "marks" }), {
        class: "primary",
      }),
      button(
        isRevealed ? "Back to my table" : "Show the answers",
        () => store.change({ showing: isRevealed ? "guesses" : "answers" }),
        { "data-key": "answers" },
      ),
      h("p", { role: "status" }, showing === "marks" && tally(boxes, guesses)),
    );
  }

  draw();
  const legend = note(
    "Tap a box to change its letter. The box with a thick blue edge is the start of your game. A large table scrolls.",
  );
  return {
    elements: [
      h("p", {}, instruction),
      legend,
      box("grids", ...gridElements),
      controls,
    ],
    draw,
  };
}

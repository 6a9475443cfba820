// The table of winning and losing positions, to fill in and have checked.

import { box, button, fill, h, note } from "./dom.js";

/**
 * @param {string[]} labels The position in each cell.
 * @param {string[]} outcomes The engine's outcome for each.
 * @param {string} guessed A letter for each: W, L, or a dot for none.
 * @param {(guessed: string) => void} change
 * @param {number} [columns] How many cells make a row, if they form a grid.
 */
export function outcomeTable(labels, outcomes, guessed, change, columns) {
  const answers = outcomes.map((outcome) => (outcome === "P" ? "L" : "W"));
  const guesses = answers.map((_, index) =>
    ["W", "L"].includes(guessed[index]) ? guessed[index] : ".",
  );
  const [cells, verdict] = [box("cells"), h("p", { role: "status" })];
  if (columns) {
    cells.classList.add("grid");
    cells.style.setProperty("--columns", String(columns));
  }

  /** @param {"guesses" | "marks" | "answers"} showing */
  function draw(showing) {
    const cell = (
      /** @type {string} */ letter,
      /** @type {number} */ index,
    ) => {
      const cycle = () => {
        guesses[index] = { ".": "W", W: "L" }[guesses[index]] ?? ".";
        change(guesses.join(""));
        draw("guesses");
      };
      const mark =
        showing === "marks" && letter !== "."
          ? letter === answers[index]
            ? " ✓"
            : " ✗"
          : "";
      const label = `${labels[index]}: ${{ W: "win", L: "lose" }[letter] ?? "blank"}${mark && (mark === " ✓" ? ", right" : ", wrong")}`;
      const attributes = {
        type: "button",
        class: `cell ${letter} ${mark === " ✗" ? "wrong" : ""}`,
        "data-key": index,
        "aria-label": label,
        onclick: cycle,
      };
      return h(
        "button",
        attributes,
        h("small", {}, labels[index]),
        h("strong", {}, (letter === "." ? "?" : letter) + mark),
      );
    };
    const right = guesses.filter(
      (guess, index) => guess === answers[index],
    ).length;
    const blank = guesses.filter((guess) => guess === ".").length;
    fill(cells, ...(showing === "answers" ? answers : guesses).map(cell));
    fill(
      verdict,
      showing === "marks" &&
        `${right} right, ${guesses.length - right - blank} wrong, ${blank} blank.`,
    );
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

// Explore: a sum of positions, its solution, and play from it.

import { box, button, checkBox, field, fill, h, textBox } from "../dom.js";
import { partControls, RULE_FILE } from "./part.js";
import { playerName, solutionCards } from "./report.js";
import { Job } from "../job.js";
import { card } from "../reports.js";

/** @typedef {import("./report.js").Move} Move */
/** @typedef {{text: string, subtracted: boolean}} Part */

const start = {
  parts: [{ text: 'domineering("....|....|...#")', subtracted: false }],
  /** The moves that have been played from the sum. */
  line: /** @type {Move[]} */ ([]),
  misere: false,
  rules: `upstar rules 1
name No repeats
about Take up to four counters, but not as many as were taken last.
game heaps
memory last = 0
move take t for t in 1..4 if t != last remember last = t
`,
};

/** @param {typeof start} state */
function expression({ parts, misere }) {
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
 * The moves that have been played, with buttons to take them back.
 * @param {Move[]} line
 * @param {(length: number) => void} shorten
 */
function lineCard(line, shorten) {
  const moves = line.map(
    ({ player, move }) => `${playerName(player)}: ${move}`,
  );
  const row = box(
    "row",
    h("p", { class: "grow" }, moves.join("  →  ")),
    button("Step back", () => shorten(line.length - 1)),
    button("To the start", () => shorten(0)),
  );
  return card("", row);
}

/**
 * @param {HTMLElement} main
 * @param {import("../store.js").Store<typeof start>} store
 */
function mount(main, store) {
  const state = { ...structuredClone(store.state) };
  const save = () => store.amend(structuredClone(state));
  const link = { save, saveAsStep: () => store.change(structuredClone(state)) };
  const partCards = box("stack");
  const rulesCard = box("stack");
  const played = box("stack");
  const output = box("stack");
  const solving = new Job(output);
  /** @type {import("./part.js").Ruleset[]} */
  let builtIn = [];
  const files = () => ({ [RULE_FILE]: state.rules });

  function solve() {
    rulesCard.hidden = !state.parts.some(({ text }) =>
      text.includes(RULE_FILE),
    );
    fill(played, state.line.length > 0 && lineCard(state.line, shortenLine));
    const request = {
      command: "explore",
      position: expression(state),
      line: state.line,
      files: files(),
    };
    solving.run(request, (report) =>
      fill(output, ...solutionCards(report, play)),
    );
  }

  /** @param {Move} move */
  function play(move) {
    state.line.push(move);
    link.saveAsStep();
    solve();
  }

  /** @param {number} length */
  function shortenLine(length) {
    state.line = state.line.slice(0, length);
    link.save();
    solve();
  }

  /**
   * Changes the state or one of its parts, and so starts the game again.
   * @template {object} T
   * @param {T} target
   * @param {Partial<T>} change
   */
  function edit(target, change) {
    Object.assign(target, change);
    shortenLine(0);
  }

  /** @param {Part[]} parts */
  function setParts(parts) {
    edit(state, { parts });
    drawParts();
  }

  /**
   * @param {Part} part
   * @param {number} index
   */
  function partCard(part, index) {
    const isSum = state.parts.length > 1;
    const controls = partControls(
      { text: part.text, index, builtIn, files },
      (text) => edit(part, { text }),
    );
    const remove = () =>
      setParts(state.parts.filter((other) => other !== part));
    const placeInSum = box(
      "row",
      checkBox("Subtract it", part.subtracted, (subtracted) =>
        edit(part, { subtracted }),
      ),
      h("span", { class: "grow" }),
      isSum && button("Remove", remove),
    );
    const title = isSum ? `Part ${index + 1}` : "";
    return card(title, ...controls, (isSum || part.subtracted) && placeInSum);
  }

  function drawParts() {
    fill(partCards, ...state.parts.map(partCard));
  }

  const rulesBox = textBox(state.rules, (rules) => edit(state, { rules }), {
    rows: 9,
  });
  fill(rulesCard, card("", field(`The rule file ${RULE_FILE}`, rulesBox)));
  const addPart = () =>
    setParts([...state.parts, { text: "nim(2)", subtracted: false }]);
  const wholeSum = box(
    "row",
    button("+ Add a part", addPart),
    checkBox("Last move loses", state.misere, (misere) =>
      edit(state, { misere }),
    ),
  );
  fill(
    main,
    box("stack", partCards, rulesCard, wholeSum),
    box("stack", played, solving.status, output),
  );

  new Job().run({ command: "rulesets" }, (report) => {
    builtIn = report.rulesets;
    drawParts();
  });
  link.save();
  solve();
}

export const explore = {
  title: "Explore",
  start,
  items: {
    parts: { text: "0", subtracted: false },
    line: { player: "left", move: "" },
  },
  mount,
};

// Explore: a sum of positions, its solution, and play from it.

import { boardEditor } from "./board-editor.js";
import { box, button, checkBox, field, fill, h, note, textBox } from "./dom.js";
import { Job } from "./engine.js";
import { graphEditor } from "./graph-editor.js";
import { card, facts, figure, image, table } from "./reports.js";

/** @typedef {import("./engine.js").Report} Report */
/** @typedef {{text: string, subtracted: boolean}} Part */

const FILE = "my.rules";
const OWN_RULES = {
  name: "Your own rule file",
  position: `load("${FILE}")(10)`,
  rules: "Edit the rules below.",
};
const TYPED = {
  name: "Any expression",
  position: "{2|1||0} + ^*",
  rules:
    "Anything that the calculator takes, such as temperature(domineering(2, 5)).",
};
const RESULTS = /** @type {Record<string, string>} */ ({
  win: "✓ wins",
  keep: "↻ only keeps the win",
  draw: "= draws",
  loss: "✗ loses",
  "no win": "✗ does not win",
  unknown: "? not known",
});
/** A call that begins with a text or with two numbers, either of which an editor can replace. */
const EDITABLE =
  /^(\s*\w+\s*\(|\s*load\("[^"]*"\)\()\s*("[^"]*"|\d+\s*,\s*\d+|\d+(?=\s*\)))((?:,[^()]*)?\s*\)\s*)$/;

const start = {
  parts: [{ text: 'domineering("....|....|...#")', subtracted: false }],
  line: /** @type {{player: string, move: string}[]} */ ([]),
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
  const term = (
    /** @type {Part} */ { text, subtracted },
    /** @type {number} */ index,
  ) => {
    const sign = subtracted ? " - " : index ? " + " : "";
    return sign + (parts.length > 1 || subtracted ? `(${text})` : text);
  };
  const sum = parts.map(term).join("").trim();
  return misere ? `misere(${sum})` : sum;
}

/** @param {HTMLElement} main @param {typeof start} state @param {(isStep?: boolean) => void} save */
function mount(main, state, save) {
  const [partCards, rulesCard, output, trail] = [
    box("stack"),
    box("stack"),
    box("stack"),
    box("stack"),
  ];
  const [job, listing] = [new Job(output), new Job()];
  const files = () => ({ [FILE]: state.rules });
  /** @type {Report[]} */
  let rulesets = [TYPED, OWN_RULES];

  function solve(isStep = false) {
    save(isStep);
    rulesCard.hidden = !state.parts.some(({ text }) => text.includes(FILE));
    const cut = (/** @type {number} */ length) => () => {
      state.line.length = length;
      solve();
    };
    const played = state.line
      .map(
        ({ player, move }) =>
          `${player === "left" ? "Left" : "Right"}: ${move}`,
      )
      .join("  →  ");
    fill(
      trail,
      played &&
        box(
          "card",
          box(
            "row",
            h("p", { class: "grow" }, played),
            button("Step back", cut(state.line.length - 1)),
            button("To the start", cut(0)),
          ),
        ),
    );
    job.run(
      {
        command: "explore",
        position: expression(state),
        line: state.line,
        files: files(),
      },
      show,
    );
  }

  /** @param {() => unknown} edit */
  function restart(edit) {
    edit();
    state.line = [];
    solve();
  }

  /** @param {Part} part @param {number} index */
  function partCard(part, index) {
    const [editor, about, drawing] = [box("stack"), note(""), new Job()];
    const typed = textBox(part.text, (text) => retype(text), {
      class: "code",
      "data-key": `position ${index}`,
    });
    /** @type {HTMLSelectElement} */
    const menu = h("select", {
      "data-key": `ruleset ${index}`,
      onchange: () =>
        retype((typed.value = rulesets[menu.selectedIndex].position)),
    });
    menu.append(
      ...rulesets.map(({ name }) => h("option", {}, name.replaceAll("_", " "))),
    );

    function describe() {
      const name = part.text.includes(FILE)
        ? OWN_RULES.name
        : part.text.match(/^\s*(\w+)\s*\([^()]*\)\s*$/)?.[1].toLowerCase();
      menu.selectedIndex = Math.max(
        0,
        rulesets.findIndex((ruleset) => ruleset.name === name),
      );
      fill(about, rulesets[menu.selectedIndex].rules);
      fill(editor);
      drawing.cancel();
      if (!EDITABLE.test(part.text)) return;
      const redraw = (/** @type {string} */ text) =>
        restart(
          () =>
            (part.text = typed.value =
              part.text.replace(
                EDITABLE,
                (_, before, _old, after) => `${before}"${text}"${after}`,
              )),
        );
      drawing.run(
        { command: "diagram", position: part.text, files: files() },
        (diagram) =>
          fill(
            editor,
            diagram.board
              ? boardEditor(diagram, redraw)
              : diagram.graph && graphEditor(diagram, redraw),
          ),
      );
    }

    /** @param {string} text */
    function retype(text) {
      restart(() => (part.text = text));
      describe();
    }

    describe();
    const remove = () => regroup(state.parts.filter((other) => other !== part));
    const isSum = state.parts.length > 1;
    return card(
      isSum ? `Part ${index + 1}` : "",
      field("Ruleset", menu),
      about,
      field("Position", typed),
      editor,
      (isSum || part.subtracted) &&
        box(
          "row",
          checkBox("Subtract it", part.subtracted, (checked) =>
            restart(() => (part.subtracted = checked)),
          ),
          h("span", { class: "grow" }),
          isSum && button("Remove", remove),
        ),
    );
  }

  /** @param {Part[]} parts */
  function regroup(parts) {
    restart(() => (state.parts = parts));
    drawParts();
  }

  function drawParts() {
    fill(partCards, ...state.parts.map(partCard));
  }

  /** @param {Report} report @param {string} player */
  function movesCard({ moves, playable }, player) {
    const { count, listed } = moves[player];
    const moveButton = (/** @type {Report} */ { move, result, svg }) => {
      const play = () => {
        state.line.push({ player, move });
        solve(true);
      };
      const words = [h("span", {}, move), h("strong", {}, RESULTS[result])];
      return h(
        "button",
        {
          type: "button",
          class: `move ${result}`,
          disabled: !playable,
          onclick: play,
        },
        svg && image(svg, ""),
        ...words,
      );
    };
    const remark =
      count === null
        ? "The moves cannot be listed."
        : count === 0
          ? "There is no move."
          : count > listed.length && `And ${count - listed.length} more.`;
    const section = card(
      `If ${player === "left" ? "Left" : "Right"} moves`,
      box("moves", ...listed.map(moveButton)),
      remark && note(remark),
    );
    section.dataset.player = player;
    return section;
  }

  /** @param {Report} report */
  function show(report) {
    const heat =
      report.thermograph && figure(report.thermograph, "Thermograph");
    if (!report.moves)
      return fill(output, card("", facts({ Result: report.result }), heat));
    const { outcome, value, mean, temperature, atomic_weight, margin, parts } =
      report;
    const row = (/** @type {Report} */ part, /** @type {number} */ index) => [
      String(index + 1),
      part.value ?? "",
      part.mean ?? "",
      part.temperature ?? "",
    ];
    const summary = box(
      "stack",
      h(
        "h2",
        { class: "verdict" },
        report.verdict ?? "The winner is not known",
      ),
      facts({
        Value: value,
        Outcome: outcome,
        Margin: margin,
        Mean: mean,
        Temperature: temperature,
        "Atomic weight": atomic_weight,
      }),
      value === null &&
        report.ending === "normal" &&
        note("The value costs too much to find."),
      report.svg && figure(report.svg, "Position"),
      parts.length > 1 &&
        report.ending !== "misere" &&
        table(["Part", "Value", "Mean", "Temperature"], parts.map(row)),
    );
    fill(
      output,
      card("", box("summary", summary, heat)),
      box("halves", movesCard(report, "left"), movesCard(report, "right")),
    );
  }

  const addPart = () =>
    regroup([...state.parts, { text: "nim(2)", subtracted: false }]);
  const rules = textBox(
    state.rules,
    (text) => restart(() => (state.rules = text)),
    { rows: 9 },
  );
  fill(rulesCard, card("", field(`The rule file ${FILE}`, rules)));
  fill(
    main,
    box(
      "stack",
      partCards,
      rulesCard,
      box(
        "row",
        button("+ Add a part", addPart),
        checkBox("Last move loses", state.misere, (checked) =>
          restart(() => (state.misere = checked)),
        ),
      ),
    ),
    box("stack", trail, job.status, output),
  );
  listing.run({ command: "rulesets" }, (report) => {
    rulesets = [TYPED, OWN_RULES, ...report.rulesets];
    drawParts();
  });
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

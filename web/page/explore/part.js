// The controls for one part of a sum: its ruleset, its text, and an editor for its board or graph.

import { boardEditor } from "./board-editor.js";
import { box, field, fill, h, note, textBox } from "../dom.js";
import { graphEditor } from "./graph-editor.js";
import { Job } from "../job.js";

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {{name: string, position: string, rules: string}} Ruleset */

/** The name under which the user's own rule file is loaded. */
export const RULE_FILE = "my.rules";

const TYPED = {
  name: "Any expression",
  position: "{2|1||0} + ^*",
  rules:
    "Anything that the calculator takes, such as temperature(domineering(2, 5)).",
};
const OWN_RULES = {
  name: "Your own rule file",
  position: `load("${RULE_FILE}")(10)`,
  rules: "Edit the rules below.",
};

const PLAIN_CALL = /^\s*(\w+)\s*\([^()]*\)\s*$/;
/** A call whose first arguments, a text or one or two numbers, an editor can replace. */
const EDITABLE = new RegExp(
  [
    /^(?<opening>\s*\w+\s*\(|\s*load\("[^"]*"\)\()\s*/,
    /(?:"[^"]*"|\d+\s*,\s*\d+|\d+(?=\s*\)))/,
    /(?<closing>(?:,[^()]*)?\s*\)\s*)$/,
  ]
    .map((piece) => piece.source)
    .join(""),
);

/**
 * The ruleset that a position is of, as far as its text shows.
 * @param {string} position
 * @param {Ruleset[]} builtIn
 */
function rulesetOf(position, builtIn) {
  if (position.includes(RULE_FILE)) return OWN_RULES;
  const name = position.match(PLAIN_CALL)?.[1].toLowerCase();
  return builtIn.find((ruleset) => ruleset.name === name) ?? TYPED;
}

/**
 * @param {object} part
 * @param {string} part.text
 * @param {number} part.index
 * @param {Ruleset[]} part.builtIn The engine's rulesets.
 * @param {() => object} part.files The rule files as they are now.
 * @param {(text: string) => void} onChange
 */
export function partControls({ text, index, builtIn, files }, onChange) {
  const rulesets = [TYPED, OWN_RULES, ...builtIn];
  const about = note("");
  const editor = box("stack");
  const drawing = new Job();
  const positionBox = textBox(text, retype, {
    class: "code",
    "data-key": `position ${index}`,
  });
  const options = rulesets.map(({ name }) =>
    h("option", {}, name.replaceAll("_", " ")),
  );
  const menu = h("select", { "data-key": `ruleset ${index}` }, ...options);
  menu.addEventListener("change", () => {
    positionBox.value = rulesets[menu.selectedIndex].position;
    retype(positionBox.value);
  });

  /** @param {string} newText */
  function retype(newText) {
    text = newText;
    onChange(text);
    describe();
  }

  /**
   * Puts what an editor has drawn into the position. The editor stays as it is.
   * @param {string} drawn
   */
  function takeDrawing(drawn) {
    const groups = text.match(EDITABLE)?.groups;
    if (groups) text = `${groups.opening}"${drawn}"${groups.closing}`;
    positionBox.value = text;
    onChange(text);
  }

  /** @param {Report} diagram */
  function showEditor(diagram) {
    if (diagram.board) {
      fill(editor, boardEditor(diagram, takeDrawing));
    } else if (diagram.graph) {
      fill(editor, graphEditor(diagram, takeDrawing));
    }
  }

  /** Brings the menu, the rules and the editor into line with the text. */
  function describe() {
    const ruleset = rulesetOf(text, builtIn);
    menu.selectedIndex = rulesets.indexOf(ruleset);
    fill(about, ruleset.rules);
    fill(editor);
    drawing.cancel();
    if (EDITABLE.test(text)) {
      drawing.run(
        { command: "diagram", position: text, files: files() },
        showEditor,
      );
    }
  }

  describe();
  return [
    field("Ruleset", menu),
    about,
    field("Position", positionBox),
    editor,
  ];
}

// The komi, the rules and whose turn it is: the file's, unless the user gives others.

import { textControl } from "../controls.js";
import { box, field, h } from "../dom.js";
import { reanalyse } from "./state.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./state.js").Turn} Turn */

/**
 * What stands in a field that is left to the file.
 * @param {string | null} value
 */
function fromFile(value) {
  return value === null ? "Not given" : `${value} (file)`;
}

/** @param {import("./state.js").Store} store */
export function termFields(store) {
  const komi = textControl(
    store,
    "Komi",
    (state) => state.komi,
    (text) => reanalyse(store, { komi: text.trim() }, "komi"),
  );
  const komiBox = /** @type {HTMLInputElement} */ (komi.querySelector("input"));

  const fileRules = h("option", { value: "" });
  const rules = h("select", {}, fileRules);
  rules.addEventListener("change", () =>
    reanalyse(store, { rules: rules.value }, "rules"),
  );
  store.watch(
    (state) => state.rules,
    (name) => (rules.value = name),
  );

  const fileTurn = h("option", { value: "" });
  const turn = h(
    "select",
    {},
    fileTurn,
    h("option", { value: "black" }, "Black"),
    h("option", { value: "white" }, "White"),
  );
  turn.addEventListener("change", () =>
    reanalyse(store, { turn: /** @type {Turn} */ (turn.value) }),
  );
  store.watch(
    (state) => state.turn,
    (player) => (turn.value = player),
  );

  /** @param {Position} position */
  function show(position) {
    komiBox.placeholder = fromFile(position.komi);
    fileRules.text = fromFile(position.rules);
    fileTurn.text = fromFile(position.to_play);
    if (rules.length === 1) {
      rules.append(
        ...position.known_rules.map((name) => h("option", {}, name)),
      );
      rules.value = store.state.rules;
    }
  }

  const fields = [komi, field("Rules", rules), field("To play", turn)];
  return { element: box("row fields", ...fields), show };
}

// The card for one part of a sum: its ruleset, its text, its editor and its place in the sum.

import { box, button, field, fill, h, note, textBox } from "../dom.js";
import { card } from "../reports.js";
import { Editor } from "./editor/editor.js";
import { filesFor, partsWith, UNPLAYED } from "./state.js";

/** @typedef {import("./state.js").Part} Part */

export class PartCard {
  #store;
  #index;
  #rulesets;
  #editor;

  #title = h("h2");
  #menu = h("select", { onchange: () => this.#chooseRuleset() });
  #about = note("");
  #textBox = textBox("", (text) => this.#retype(text), { class: "code" });
  #subtracted = h("input", {
    type: "checkbox",
    onchange: () => this.#toggleSign(),
  });
  #remover = button("Remove", () => this.#removePart());
  #placeInSum = box(
    "row",
    h("label", { class: "check grow" }, this.#subtracted, "Subtract it"),
    this.#remover,
  );
  /** The text that the state last had. The box may hold newer typing. */
  #text = "";

  /**
   * @param {import("./state.js").ExploreStore} store
   * @param {number} index
   * @param {import("./rulesets.js").RulesetList} rulesets
   */
  constructor(store, index, rulesets) {
    this.#store = store;
    this.#index = index;
    this.#rulesets = rulesets;
    this.#editor = new Editor({
      onEdit: (drawing) => this.#edit(drawing),
      onArrange: (places, gesture) =>
        store.change({ parts: this.#partsWith({ places }) }, gesture),
      onNewSort: (text) =>
        store.amend({ parts: this.#partsWith({ text, places: [] }) }),
    });
    fill(this.#title, `Part ${index + 1}`);
    this.element = card(
      "",
      this.#title,
      field("Ruleset", this.#menu),
      this.#about,
      field("Position", this.#textBox),
      this.#editor.element,
      this.#placeInSum,
    );
  }

  /** Brings the card into line with the state. */
  update() {
    const { parts, rules } = this.#store.state;
    const { text, places, subtracted } = parts[this.#index];
    const ruleset = this.#rulesets.of(text);
    this.#updateMenu(ruleset);
    if (text !== this.#text && text !== this.#textBox.value) {
      this.#textBox.value = text;
    }
    this.#text = text;

    const isAlone = parts.length === 1;
    this.#title.hidden = isAlone;
    this.#remover.hidden = isAlone;
    this.#placeInSum.hidden = isAlone && !subtracted;
    this.#subtracted.checked = subtracted;

    const files = filesFor(text, rules);
    this.#editor.follow({ text, places, files, ruleset: ruleset.name });
  }

  resume() {
    this.#editor.resume();
  }

  /** Takes the card off the page. */
  remove() {
    this.#editor.stop();
    this.element.remove();
  }

  /** @param {import("./rulesets.js").Ruleset} ruleset */
  #updateMenu(ruleset) {
    const { all } = this.#rulesets;
    for (const { name } of all.slice(this.#menu.length)) {
      this.#menu.append(h("option", {}, name.replaceAll("_", " ")));
    }
    this.#menu.selectedIndex = all.indexOf(ruleset);
    fill(this.#about, ruleset.rules);
  }

  /** @param {Partial<Part>} fields */
  #partsWith(fields) {
    return partsWith(this.#store.state, this.#index, fields);
  }

  /**
   * Changes the part, and so starts the game again.
   * @param {Partial<Part>} fields
   * @param {string} [gesture]
   */
  #edit(fields, gesture) {
    const parts = this.#partsWith(fields);
    this.#store.change({ parts, ...UNPLAYED }, gesture);
  }

  /** @param {string} text */
  #retype(text) {
    if (text === this.#text) return;
    this.#edit({ text, places: [] }, `type in part ${this.#index}`);
  }

  /** The moves are only set aside, in case the user is just passing through the menu. */
  #chooseRuleset() {
    const part = this.#store.state.parts[this.#index];
    const wanted = this.#rulesets.all[this.#menu.selectedIndex];
    const parts = this.#partsWith(this.#rulesets.switched(part, wanted));
    this.#store.change({ parts }, `ruleset of part ${this.#index}`);
  }

  #toggleSign() {
    const { subtracted } = this.#store.state.parts[this.#index];
    this.#edit({ subtracted: !subtracted });
  }

  #removePart() {
    const parts = this.#store.state.parts.toSpliced(this.#index, 1);
    this.#store.change({ parts, ...UNPLAYED });
  }
}

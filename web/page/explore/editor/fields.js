// The fields of an editor on the page.

import { box, fill } from "../../dom.js";
import { isSame } from "../../store.js";
import { boardField } from "./board.js";
import { dotsField } from "./dots.js";
import { graphField } from "./graph.js";
import { heapsField, numberField, switchField } from "./numbers.js";

/** @typedef {import("../../engine.js").Report} Report */
/** @typedef {import("../state.js").Place} Place */

/**
 * What the fields show.
 * @typedef {object} Contents
 * @property {Report[]} fields
 * @property {Place[]} places
 * @property {boolean} isSettled Whether every click has been answered.
 */

/**
 * What a field can ask for.
 * @typedef {object} Actions
 * @property {(edit: object, pinned?: Place[]) => void} edit
 * @property {(places: Place[], gesture?: string) => void} arrange
 */

/**
 * A field on the page. It lasts from edit to edit, and so keeps its pen and its cursor.
 * @typedef {{element: Element, draw: (field: Report, contents: Contents) => void}} FieldView
 */

/** @type {Record<string, (actions: Actions) => FieldView>} */
const VIEWS = {
  number: numberField,
  switch: switchField,
  heaps: heapsField,
  board: boardField,
  graph: graphField,
  dots: dotsField,
};

export class Fields {
  element = box("stack fields");
  #listeners;
  /** @type {FieldView[]} */
  #views = [];
  /** @type {string[]} */
  #kinds = [];
  /** @type {Contents} */
  #contents = { fields: [], places: [], isSettled: true };
  /** A control that was replaced while it is held down would lose its click. */
  #isHeld = false;
  #isOverdue = false;

  /**
   * @param {object} listeners
   * @param {(click: import("./editor.js").Click) => void} listeners.submit
   * @param {Actions["arrange"]} listeners.arrange
   */
  constructor(listeners) {
    this.#listeners = listeners;
    this.element.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.#hold();
    });
  }

  /** @param {Contents} contents */
  show(contents) {
    this.#contents = contents;
    this.#setDisabled(false);
    this.#draw();
  }

  /** @param {Place[]} places */
  arrange(places) {
    if (isSame(places, this.#contents.places)) return;
    this.#contents = { ...this.#contents, places };
    this.#draw();
  }

  /** Dims the fields and puts them out of use, until others are shown. */
  disable() {
    this.#setDisabled(true);
  }

  /** @param {boolean} isDisabled */
  #setDisabled(isDisabled) {
    this.element.classList.toggle("stale", isDisabled);
    this.element.inert = isDisabled;
  }

  #hold() {
    this.#isHeld = true;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      this.#isHeld = false;
      // The click comes after the pointer is up.
      setTimeout(() => this.#isOverdue && this.#draw());
    };
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, release, { signal: listening.signal });
    }
  }

  #draw() {
    this.#isOverdue = this.#isHeld;
    if (this.#isHeld) return;
    const { fields } = this.#contents;
    const kinds = fields.map(({ kind }) => kind);
    if (!isSame(kinds, this.#kinds)) {
      this.#kinds = kinds;
      this.#views = kinds.map((kind, index) => this.#newView(kind, index));
      fill(this.element, ...this.#views.map((view) => view.element));
    }
    for (const [index, view] of this.#views.entries()) {
      view.draw(fields[index], this.#contents);
    }
  }

  /**
   * @param {string} kind
   * @param {number} field
   */
  #newView(kind, field) {
    const { submit, arrange } = this.#listeners;
    /** @type {Actions["edit"]} */
    const edit = (change, pinned = []) => {
      this.#contents = { ...this.#contents, isSettled: false };
      submit({ field, edit: change, pinned });
    };
    return VIEWS[kind]({ edit, arrange });
  }
}

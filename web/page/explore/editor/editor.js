// The editor of one part. The engine says which fields it has, and what each click makes of it.

import { box, button, fill, h } from "../../dom.js";
import { Job } from "../../job.js";
import { isSame } from "../../store.js";
import { Fields } from "./fields.js";
import { placesAfterEdit } from "./places.js";

/** @typedef {import("../../engine.js").Report} Report */
/** @typedef {import("../state.js").Place} Place */

/**
 * What is edited.
 * @typedef {import("../state.js").Drawing & {files: object, ruleset: string}} Subject
 */

/**
 * A click that the engine has yet to answer.
 * @typedef {object} Click
 * @property {number} field
 * @property {object} edit
 * @property {Place[]} pinned Where the vertices were, and where a new one is to be.
 */

/**
 * @typedef {object} Listeners
 * @property {(drawing: import("../state.js").Drawing) => void} onEdit
 * @property {(places: Place[], gesture?: string) => void} onArrange A vertex has been moved.
 * @property {(text: string) => void} onNewSort The rule file is now of another sort of game, in
 *   which this is a position and the present text is none.
 */

/** The editors take turns, since the server answers only a few requests at once. */
let lastTurn = Promise.resolve();

export class Editor {
  #listeners;
  #job = new Job();
  /** @type {Subject | undefined} */
  #subject;
  /**
   * Each is sent when the one before it has been answered.
   * @type {Click[]}
   */
  #clicks = [];
  /**
   * The last position that was legal, and the sort of its game.
   * @type {{text: string, sort: string | undefined} | undefined}
   */
  #lastLegal;
  #isAwaitingTurn = false;
  #hasFailed = false;

  #fields = new Fields({
    submit: (click) => this.#submit(click),
    arrange: (places, gesture) => this.#listeners.onArrange(places, gesture),
  });
  /** As a notice, the dock repeats it if it is out of sight. */
  #remark = h("p", { class: "note remark notice", role: "status" });
  #offer = box("row");
  element = box(
    "stack part-editor",
    this.#fields.element,
    this.#remark,
    this.#offer,
    this.#job.status,
  );

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /**
   * Shows a position. If it is not the one that the clicks have led to, those that wait are dropped.
   * @param {Subject} subject
   */
  follow(subject) {
    const before = this.#subject;
    this.#subject = subject;
    if (subject.text === before?.text && isSame(subject.files, before.files)) {
      this.#fields.arrange(subject.places);
      return;
    }
    if (subject.ruleset !== before?.ruleset) this.#fields.disable();
    this.#clicks = [];
    this.#send();
  }

  /** Tries again, if the last request failed. */
  resume() {
    if (this.#hasFailed) this.#send();
  }

  stop() {
    this.#job.cancel();
  }

  get #present() {
    return /** @type {Subject} */ (this.#subject);
  }

  /** @param {Click} click */
  #submit(click) {
    this.#clicks.push(click);
    if (!Job.running.has(this.#job)) this.#send();
  }

  /** Drops any request that is on its way, and makes a new one in its turn. */
  #send() {
    this.#job.cancel();
    this.#hasFailed = false;
    this.element.setAttribute("aria-busy", "true");
    if (this.#isAwaitingTurn) return;
    this.#isAwaitingTurn = true;
    lastTurn = lastTurn.then(() => this.#ask()).catch(reportError);
  }

  /** Asks for the editor, after the first click if one is waiting. */
  async #ask() {
    this.#isAwaitingTurn = false;
    if (!this.element.isConnected) return;
    const click = this.#clicks.at(0);
    const request = {
      command: "editor",
      position: this.#present.text,
      files: this.#present.files,
      field: click?.field,
      edit: click?.edit,
    };
    await this.#job.run(
      request,
      (report) => this.#receive(report, click),
      ({ kind }) => {
        this.#hasFailed = kind === "connection";
        // The fields are still those of another text.
        if (this.#lastLegal?.text !== request.position) this.#fields.disable();
        this.element.setAttribute("aria-busy", "false");
      },
    );
  }

  /**
   * @param {Report} report
   * @param {Click | undefined} click
   */
  #receive(report, click) {
    this.#hasFailed = false;
    if (click) {
      this.#clicks.shift();
      this.#takeEdit(report, click);
    }
    if (this.#hasChangedSort(report)) {
      this.#listeners.onNewSort(report.start.position);
      return;
    }
    this.#show(report);
    if (this.#clicks.length > 0) {
      this.#send();
    } else {
      this.element.setAttribute("aria-busy", "false");
    }
  }

  /**
   * @param {Report} report
   * @param {Click} click
   */
  #takeEdit({ position: text, fields }, { pinned }) {
    if (text === this.#present.text) return;
    const places = placesAfterEdit(this.#present.places, pinned, fields);
    this.#subject = { ...this.#present, text };
    this.#listeners.onEdit({ text, places });
  }

  /**
   * Whether a text that was legal has become useless, which only a change of rules can do.
   * @param {Report} report
   */
  #hasChangedSort({ position, is_faulty: isFaulty, start }) {
    const last = this.#lastLegal;
    if (!isFaulty || !start || !last) return false;
    return position === last.text && start.sort !== last.sort;
  }

  /** @param {Report} report */
  #show({ position, fields, is_faulty: isFaulty, start, remark }) {
    fill(this.#remark, remark && h("span", {}, remark));
    fill(this.#offer, isFaulty && start && this.#startButton(start.position));
    if (isFaulty) {
      // The board stays, so that nothing jumps while a text is half typed.
      this.#fields.disable();
      return;
    }
    this.#lastLegal = { text: position, sort: start?.sort };
    const isSettled = this.#clicks.length === 0;
    this.#fields.show({ fields, places: this.#present.places, isSettled });
  }

  /** @param {string} text */
  #startButton(text) {
    const restart = () => this.#listeners.onEdit({ text, places: [] });
    return button(`Start again from ${text}`, restart);
  }
}

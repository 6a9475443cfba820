// A request to the engine, and showing how it is going.

import { dock } from "./dock.js";
import { box, button, fill, h } from "./dom.js";
import { ask } from "./engine.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./engine.js").Report} Report */

/** A request that is answered sooner shows no progress. */
const QUIET_MILLISECONDS = 400;
/** How many characters of the source are shown at a fault, and on each side of it. */
const LONGEST_FAULT = 80;
const CONTEXT = 40;

/**
 * A text with a capital, if it begins with a plain word and not with code.
 * @param {string} text
 */
function sentence(text) {
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}

/**
 * @param {string} source
 * @param {number[]} span The characters at fault, which are not UTF-16's units.
 */
function markedSource(source, [start, end]) {
  const characters = [...source];
  /** @type {(from: number, to: number) => string} */
  const piece = (from, to) => characters.slice(Math.max(0, from), to).join("");
  const fault = piece(start, Math.min(end, start + LONGEST_FAULT));
  return h(
    "code",
    {},
    piece(start - CONTEXT, start),
    h("mark", {}, fault || " "),
    piece(end, end + CONTEXT),
  );
}

/**
 * @param {Report} failure
 * @param {Child} [retry]
 */
function errorBox({ error, hint, source, span, place }, retry) {
  return h(
    "div",
    { class: "error", role: "alert" },
    h("strong", {}, sentence(error)),
    // A fault in a rule file is marked there, and not where the file is loaded.
    span && !place && markedSource(source, span),
    hint && h("p", {}, sentence(hint)),
    retry,
  );
}

/**
 * One request at a time, with its progress, its Cancel button and its error. A new one takes the
 * place of the old.
 */
export class Job {
  /** @type {Set<Job>} */
  static running = new Set();

  /** Where the error is shown. Progress goes to the dock, so that it moves nothing. */
  status = h("div", { class: "stack", role: "status" });
  #controller = new AbortController();
  #progress = box("working");
  #output;
  #keepsOutput;

  /**
   * @param {HTMLElement} [output] What goes out of date while it runs.
   * @param {{keepsOutput?: boolean}} options After a failure an old answer would mislead, so it
   *   is cleared away. With `keepsOutput`, as for a board, it stays, dimmed and out of use.
   */
  constructor(output, { keepsOutput = false } = {}) {
    this.#output = output;
    this.#keepsOutput = keepsOutput;
  }

  /**
   * @param {object} request
   * @param {(report: Report) => unknown} show It is called only if there is an answer.
   * @param {(failure: Report) => unknown} [onFailure] It is called once the error is shown.
   */
  async run(request, show, onFailure) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    Job.running.add(this);
    this.#markOutput("busy");

    const retry = () =>
      button("Try again", () => this.run(request, show, onFailure));
    const stop = () => {
      const words = h("span", { class: "grow" }, "Cancelled.");
      this.#fail(box("working notice", words, retry()));
    };
    const start = Date.now();
    const words = h("span", { class: "grow", "aria-live": "off" }, "Working…");
    /** @param {number} positions */
    const showProgress = (positions) => {
      const seconds = Math.round((Date.now() - start) / 1000);
      const count =
        positions > 0 && `, ${positions.toLocaleString("en")} positions`;
      fill(words, `Working: ${seconds} s`, count);
    };
    const timer = setTimeout(() => {
      if (signal.aborted) return;
      fill(this.#progress, words, button("Cancel", stop));
      dock.append(this.#progress);
    }, QUIET_MILLISECONDS);

    const report = await ask(request, showProgress, signal);
    clearTimeout(timer);
    if (signal.aborted) return;
    if (report.error) {
      // The same input would only fail again.
      this.#fail(errorBox(report, report.kind !== "input" && retry()));
      onFailure?.(report);
      return;
    }
    this.cancel();
    show(report);
  }

  /** Ends the request, if there is one, and clears the status. */
  cancel() {
    this.#controller.abort();
    Job.running.delete(this);
    this.#markOutput("current");
    this.#progress.remove();
    fill(this.status);
  }

  /**
   * Shows an error that the page has found by itself.
   * @param {string} error
   */
  refuse(error) {
    this.#fail(errorBox({ error }));
  }

  /**
   * Says why there is no answer.
   * @param {Child} message
   */
  #fail(message) {
    this.cancel();
    fill(this.status, message);
    if (this.#keepsOutput) {
      this.#markOutput("failed");
    } else if (this.#output) {
      fill(this.#output);
    }
  }

  /** @param {"current" | "busy" | "failed"} condition */
  #markOutput(condition) {
    if (!this.#output) return;
    this.#output.classList.toggle("stale", condition !== "current");
    this.#output.setAttribute("aria-busy", String(condition === "busy"));
    // While it is busy it keeps the focus, for the answer to take over.
    this.#output.inert = condition === "failed";
  }
}

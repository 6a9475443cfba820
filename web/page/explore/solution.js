// Asking for the solution of the state's position, and playing the moves that it lists.

import { box, fill } from "../dom.js";
import { ask } from "../engine.js";
import { Job } from "../job.js";
import { isSame } from "../store.js";
import { moveCards } from "./moves.js";
import { expression, filesFor, gameOf, lineOf } from "./state.js";
import { summaryCard } from "./summary.js";

/** @typedef {import("../engine.js").Report} Report */

/** A position that is not solved in this time is shown without its solution, to be played. */
const PATIENCE_MILLISECONDS = 1500;

/** @param {Readonly<import("./state.js").State>} state */
function requestFor(state) {
  const position = expression(state);
  const files = filesFor(position, state.rules);
  return { command: "explore", position, line: lineOf(state), files };
}

/**
 * @param {import("./state.js").ExploreStore} store
 * @param {{onAnswer: () => void, onFailure: (failure: Report) => void}} listeners
 */
export function solutionPane(store, { onAnswer, onFailure }) {
  const output = box("stack");
  const meanwhile = box("stack");
  const job = new Job(output, { keepsOutput: true });
  let shownPosition = "";
  /** It ends the wait for the unsolved position, and the request for it. */
  let glance = new AbortController();

  /**
   * @param {HTMLElement} pane
   * @param {ReturnType<typeof requestFor>} request
   * @param {Report} report
   */
  function show(pane, request, report) {
    /** @param {import("./state.js").Move} move */
    function play(move) {
      // The keyboard can still reach the moves of an answer that is out of date.
      if (!isSame(request, requestFor(store.state))) return;
      const line = [...request.line, move];
      store.change({ line, playedIn: gameOf(store.state) });
    }

    const summary = summaryCard(report, play);
    const old = (output.hidden ? meanwhile : output).firstElementChild;
    if (old && request.position === shownPosition) {
      // The lists stay under the finger, though a later summary has less to say.
      summary.style.minHeight = `${old.getBoundingClientRect().height}px`;
    }
    shownPosition = request.position;
    fill(pane, summary, report.playable && moveCards(report, play));
    output.hidden = pane !== output;
    meanwhile.classList.remove("stale");
    if (pane === output) fill(meanwhile);
  }

  /**
   * @param {ReturnType<typeof requestFor>} request
   * @param {AbortSignal} signal
   */
  async function showUnsolved(request, signal) {
    if (signal.aborted) return;
    const report = await ask({ ...request, unsolved: true }, () => {}, signal);
    // The request for the solution tells of any fault.
    if (!signal.aborted && report.playable) show(meanwhile, request, report);
  }

  store.watch(requestFor, (request) => {
    glance.abort();
    glance = new AbortController();
    const { signal } = glance;
    meanwhile.classList.add("stale");
    const patience = output.hidden ? 0 : PATIENCE_MILLISECONDS;
    setTimeout(() => showUnsolved(request, signal), patience);

    /** @param {Report} report */
    function showSolved(report) {
      glance.abort();
      show(output, request, report);
      onAnswer();
    }
    job.run(request, showSolved, (failure) => {
      // After a limit, the moves are still to be had.
      if (!failure.kind?.endsWith("limit")) glance.abort();
      onFailure(failure);
    });
  });
  store.whenLeft(() => glance.abort());
  return box("stack", job.status, output, meanwhile);
}

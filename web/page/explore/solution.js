// Asking for the solution of the state's position, and playing the moves that it lists.

import { box, fill } from "../dom.js";
import { Job } from "../job.js";
import { isSame } from "../store.js";
import { moveCards } from "./moves.js";
import { expression, filesFor, gameOf, lineOf } from "./state.js";
import { summaryCard } from "./summary.js";

/** @typedef {import("../engine.js").Report} Report */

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
  const job = new Job(output, { keepsOutput: true });
  let shownPosition = "";

  /**
   * @param {ReturnType<typeof requestFor>} request
   * @param {Report} report
   */
  function show(request, report) {
    /** @param {import("./state.js").Move} move */
    function play(move) {
      // The keyboard can still reach the moves of an answer that is out of date.
      if (!isSame(request, requestFor(store.state))) return;
      const line = [...request.line, move];
      store.change({ line, playedIn: gameOf(store.state) });
    }

    const summary = summaryCard(report, play);
    if (request.position === shownPosition) {
      // The lists stay under the finger, though a later summary has less to say.
      summary.style.minHeight = `${output.children[0].getBoundingClientRect().height}px`;
    }
    shownPosition = request.position;
    fill(output, summary, report.playable && moveCards(report, play));
    onAnswer();
  }

  store.watch(requestFor, (request) =>
    job.run(request, (report) => show(request, report), onFailure),
  );
  return box("stack", job.status, output);
}

// The review of a game's last moves, which stays while the user steps through them.

import { box, button, fill, h, note } from "../dom.js";
import { Job } from "../job.js";
import { blocks, card } from "../reports.js";
import { lossGraph, moveWords } from "./graph.js";
import { atMove } from "./marks.js";
import { NO_REVIEW, reviewRequest } from "./state.js";

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {import("./graph.js").ReviewedMove} ReviewedMove */
/** @typedef {import("./scene.js").Position} Position */

/**
 * @param {Report} review
 * @returns {ReviewedMove[]}
 */
function movesOf({ moves, unjudged }) {
  const others = unjudged.map((/** @type {number} */ move) => ({ move }));
  return [...moves, ...others].sort((one, other) => one.move - other.move);
}

/**
 * @param {import("./state.js").Store} store
 * @param {() => void} onAnswer It is called when a review has come.
 */
export function reviewPanel(store, onAnswer) {
  const figure = box("graph");
  const remark = h("p", { class: "remark", role: "status" });
  const frame = box("stack", figure, remark);
  const words = box("stack");
  const reviewing = new Job(figure);
  /** @type {ReviewedMove[]} */
  let moves = [];
  /** @type {ReturnType<typeof lossGraph> | undefined} */
  let graph;
  /** @type {Position | undefined} */
  let position;

  const toggle = button("Review the last moves", () => {
    const { reviewed, move } = store.state;
    store.change({ reviewed: reviewed === NO_REVIEW ? move : NO_REVIEW });
  });

  const shownMove = () => moves.find(({ move }) => move === position?.move);

  /** @param {number} move */
  function goTo(move) {
    if (position) store.change(atMove(store.state, move, position.moves));
  }

  function draw() {
    const isOpen = store.state.reviewed !== NO_REVIEW;
    frame.hidden = !isOpen;
    toggle.setAttribute("aria-pressed", String(isOpen));
    toggle.disabled = !isOpen && !position?.move;
    if (position) graph?.highlight(position.move);
    const shown = shownMove();
    const hint = graph && "Press a bar to go to its move.";
    fill(remark, shown ? moveWords(shown) : hint);
  }

  /** @param {Report} review */
  function showReview(review) {
    moves = movesOf(review);
    graph = moves.length > 0 ? lossGraph(moves, goTo) : undefined;
    fill(figure, graph?.element ?? note("No move could be judged."));
    fill(words, card("The review", ...blocks(review.blocks)));
    draw();
    onAnswer();
  }

  store.watch(reviewRequest, (request) => {
    moves = [];
    graph = undefined;
    reviewing.cancel();
    fill(figure);
    fill(words);
    draw();
    if (request) reviewing.run(request, showReview);
  });

  /** @param {Position} shown */
  function show(shown) {
    position = shown;
    draw();
  }

  return {
    toggle,
    frame,
    words,
    status: reviewing.status,
    show,
    /** The points that were better than the move on the board. */
    betterMoves: () => shownMove()?.best_moves ?? [],
  };
}

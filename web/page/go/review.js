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
/** @typedef {import("./state.js").ReviewLength} ReviewLength */
/** @typedef {import("./state.js").Store} Store */

/** @type {Record<ReviewLength, string>} */
const LENGTHS = {
  10: "10 moves",
  20: "20 moves",
  40: "40 moves",
  all: "All it can",
};

/** @param {Store} store */
function lengthMenu(store) {
  const options = Object.entries(LENGTHS).map(([value, words]) =>
    h("option", { value }, words),
  );
  const menu = h(
    "select",
    { "aria-label": "Length of the review" },
    ...options,
  );
  menu.addEventListener("change", () =>
    store.change({ reviewLength: /** @type {ReviewLength} */ (menu.value) }),
  );
  store.watch(
    ({ reviewLength }) => reviewLength,
    (length) => (menu.value = length),
  );
  return menu;
}

/**
 * @param {Report} review
 * @returns {ReviewedMove[]}
 */
function movesOf({ moves, unjudged }) {
  const others = unjudged.map((/** @type {number} */ move) => ({ move }));
  return [...moves, ...others].sort((one, other) => one.move - other.move);
}

/**
 * @param {Store} store
 * @param {() => void} onChange It is called when a review comes or goes.
 */
export function reviewPanel(store, onChange) {
  const figure = box("stack");
  const remark = h("p", { class: "remark", role: "status" });
  const words = box("stack");
  const reviewing = new Job(figure);
  const frame = box("stack", box("chart", reviewing.status, figure), remark);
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

  const element = box(
    "card review",
    box("row", toggle, lengthMenu(store)),
    frame,
  );

  const shownMove = () => moves.find(({ move }) => move === position?.move);

  /** @param {number} move */
  function goTo(move) {
    if (position) store.change(atMove(store.state, move, position.moves));
  }

  function draw() {
    const isOpen = store.state.reviewed !== NO_REVIEW;
    element.hidden = !isOpen && !position?.moves;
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
    onChange();
  }

  /** @param {Report} failure */
  function adviseOn({ kind }) {
    if (kind === "time limit")
      fill(remark, "A shorter review takes less time.");
  }

  store.watch(reviewRequest, (request) => {
    const wasShown = moves.length > 0;
    moves = [];
    graph = undefined;
    reviewing.cancel();
    fill(figure);
    fill(words);
    draw();
    if (wasShown) onChange();
    if (request) reviewing.run(request, showReview, adviseOn);
  });

  /** @param {Position} shown */
  function show(shown) {
    position = shown;
    draw();
  }

  return {
    element,
    words,
    show,
    /** The points that were better than the move on the board. */
    betterMoves: () => shownMove()?.best_moves ?? [],
  };
}

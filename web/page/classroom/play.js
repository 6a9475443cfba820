// The card in which a game is played, and stepped back through.

import { box, button, download, fill, h, note, singleTap } from "../dom.js";
import { Job } from "../job.js";
import { afterMoves, afterRestart, NOW, playRequest } from "./state.js";
import { tableTop } from "./table-top.js";

/** @typedef {import("./state.js").Store} Store */
/** @typedef {import("./table-top.js").Board} Board */

/**
 * How many of the moves are shown.
 * @param {Board} board
 * @param {number} step
 */
function shownStep({ steps }, step) {
  return steps[step] ? step : steps.length - 1;
}

/**
 * @param {Store} store
 * @param {Board} board
 * @param {number} step
 */
function showStep(store, { steps }, step) {
  const isLast = step === steps.length - 1;
  store.change({ step: isLast ? NOW : step, opened: [] }, "step");
}

/**
 * The lines that take the game back to an earlier step. Each takes back one move of a person's.
 * @param {Board} board
 * @param {number} step
 */
function undoingsTo({ steps }, step) {
  const undone = steps.slice(step, -1).filter(({ can_resume }) => can_resume);
  return undone.map(() => "undo");
}

/**
 * @param {Store} store
 * @param {Board} board
 * @param {number} shown
 */
function moveList(store, board, shown) {
  const items = board.steps.map(({ told }, step) => {
    const show = () => showStep(store, board, step);
    const attributes = {
      "aria-current": step === shown ? "step" : undefined,
      "data-key": `step ${step}`,
    };
    return h("li", {}, button(told, show, attributes));
  });
  return h(
    "ol",
    { class: "move-list", start: 0, "aria-label": "The moves so far" },
    ...items,
  );
}

/**
 * The headline, with buttons that step through the moves.
 * @param {Store} store
 * @param {Board} board
 * @param {number} shown
 */
function heading(store, board, shown) {
  const isNow = shown === board.steps.length - 1;
  const earlier = shown > 0 ? `After move ${shown}` : "At the start";
  const headline = isNow ? board.steps[shown].headline : earlier;
  return box(
    "heading",
    h("h2", { class: "verdict", "aria-live": "polite" }, headline),
    button("←", () => showStep(store, board, shown - 1), {
      "aria-label": "Look one move back",
      title: "Look one move back",
      disabled: shown === 0,
    }),
    button("→", () => showStep(store, board, shown + 1), {
      "aria-label": "Look one move on",
      title: "Look one move on",
      disabled: isNow,
    }),
  );
}

/**
 * What was just played, with the hint or the review if one is due.
 * @param {Store} store
 * @param {Board} board
 */
function news(store, board) {
  const { lines, opponent } = store.state;
  const isHinting = lines.findLast((line) => line !== "why") === "hint";
  const latest = board.steps.slice(1).slice(opponent === "friend" ? -1 : -2);
  return [
    h("p", {}, latest.map(({ told }) => told).join(" ")),
    (isHinting || board.is_over) && h("p", { class: "remark" }, board.remark),
  ];
}

/**
 * Stands in for the news while an earlier step is shown.
 * @param {Store} store
 * @param {Board} board
 * @param {number} shown
 */
function lookingBack(store, board, shown) {
  const resume = () =>
    store.change(afterMoves(store.state, undoingsTo(board, shown)));
  return [
    h("p", {}, "You are looking back. ", board.steps[shown].told),
    box(
      "row",
      button("Back to the game", () => store.change({ step: NOW, opened: [] })),
      board.steps[shown].can_resume && button("Play again from here", resume),
    ),
  ];
}

/**
 * @param {Store} store
 * @param {Board} board
 * @param {boolean} isNow
 */
function actions(store, board, isNow) {
  const { lines, projector } = store.state;
  const canTakeBack = board.steps.slice(0, -1).some((step) => step.can_resume);
  const takeBack = () => store.change(afterMoves(store.state, ["undo"]));
  return box(
    "row",
    button("New game", () => store.change(afterRestart(store.state)), {
      class: board.is_over ? "primary" : "",
    }),
    button("Take back", singleTap(takeBack), { disabled: !canTakeBack }),
    button(
      "Hint",
      () => store.change({ lines: [...store.state.lines, "hint"] }),
      {
        disabled: board.is_over || !isNow || lines.at(-1) === "hint",
      },
    ),
    button("Projector", () => store.change({ projector: !projector }), {
      "aria-pressed": projector,
    }),
  );
}

/**
 * @param {Store} store
 * @returns {{game: HTMLElement[], history: HTMLElement}}
 */
export function playCards(store) {
  const gameCard = box("card game");
  const steps = box("stack");
  const playing = new Job(gameCard, { keepsOutput: true });
  const saving = new Job();
  /**
   * The report for the present state, once it has come.
   * @type {Board | undefined}
   */
  let board;

  /** @param {string} words */
  function play(words) {
    // A key may be pressed again before the answer has come.
    if (board) store.change(afterMoves(store.state, [words]));
  }

  function draw() {
    if (!board) return;
    const shown = shownStep(board, store.state.step);
    const isNow = shown === board.steps.length - 1;
    fill(
      gameCard,
      heading(store, board, shown),
      note(board.rules),
      tableTop(board, shown, play),
      box(
        "news",
        ...(isNow ? news(store, board) : lookingBack(store, board, shown)),
      ),
      actions(store, board, isNow),
    );
    fill(steps, moveList(store, board, shown));
  }

  /** @param {(report: import("../engine.js").Report) => void} save */
  function withRecord(save) {
    saving.run(playRequest(store.state, "record"), save);
  }

  store.watch(
    (state) => playRequest(state, "board"),
    (request) => {
      board = undefined;
      saving.cancel();
      playing.run(
        request,
        (report) => {
          board = /** @type {Board} */ (report);
          draw();
        },
        () => fill(steps),
      );
    },
  );
  store.watch(({ step, projector }) => ({ step, projector }), draw);

  const records = box(
    "row",
    button(
      "Download the record",
      () =>
        withRecord(({ html }) => download("lesson.html", html, "text/html")),
      { class: "quiet" },
    ),
    button(
      "Download it as data",
      () =>
        withRecord(({ record }) =>
          download("lesson.json", record, "application/json"),
        ),
      { class: "quiet" },
    ),
  );
  return {
    game: [playing.status, gameCard],
    history: box(
      "card history",
      h("h2", {}, "The moves so far"),
      steps,
      records,
      saving.status,
    ),
  };
}

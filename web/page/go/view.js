// Go: a record or a diagram, the user's marks, and the engine's analysis on the board.

import { box, fill, h, note } from "../dom.js";
import { Job } from "../job.js";
import { card } from "../reports.js";
import { goban } from "./goban.js";
import { analysisCard } from "./report.js";
import { reviewPanel } from "./review.js";
import { addFindings, plainScene } from "./scene.js";
import { sourceControls } from "./source.js";
import { analysisRequest, NO_LINE, SHAPE } from "./state.js";
import {
  boardsAlong,
  lineButtons,
  lineWords,
  moveStepper,
} from "./steppers.js";
import { termFields } from "./terms.js";
import { setOutline, toolsCard, useTool } from "./tools.js";

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./state.js").State} State */

/** Someone who is stepping through a record does not want every move analysed. */
const PAUSE_MILLISECONDS = 200;
const TURNS = { "": undefined, black: "Black", white: "White" };

/**
 * What the line under the board says of the position.
 * @param {Readonly<State>} state
 * @param {Position} position
 */
function positionWords({ turn, corner }, { move, moves, to_play }) {
  if (corner) return "Now press the opposite corner";
  const player = TURNS[turn] ?? to_play;
  const words = [
    moves > 0 && `Move ${move} of ${moves}`,
    player && `${player} to play`,
  ];
  return words.filter(Boolean).join(" · ");
}

/**
 * @param {HTMLElement} main
 * @param {import("./state.js").Store} store
 */
function mount(main, store) {
  /** The request that follows from the present state. */
  let wanted = {};
  /** @type {Position | undefined} */
  let position;
  /** Whether that is the position of the present state. */
  let isCurrent = false;
  /** @type {Report | undefined} */
  let analysis;
  let analysisTimer = 0;

  const board = goban({
    press(point) {
      // Along a best line, the stones are not those that a tool would act on.
      if (store.state.step > 0) {
        store.change(NO_LINE);
      } else if (position && isCurrent) {
        useTool(store, position, point);
      }
    },
    canDrag: () => isCurrent && store.state.tool === "outline",
    drag: (corners) => setOutline(store, corners),
  });
  const stepper = moveStepper(store);
  const tools = toolsCard(store, () => (isCurrent ? position : undefined));
  const terms = termFields(store);
  const review = reviewPanel(store, drawBoard);
  const headline = box("card headline");
  const caption = h("p", { class: "caption", role: "status" });
  const lineRow = box("row");
  const output = box("stack");
  const reading = new Job(board.element, { keepsOutput: true });
  const analysing = new Job(output);

  function drawBoard() {
    const { state } = store;
    fill(lineRow, ...lineButtons(store, analysis));
    if (!position) return;

    const stonesInLine = boardsAlong(analysis, state.line)[state.step - 1];
    const scene = plainScene({ ...position, ...stonesInLine }, state);
    if (!stonesInLine) {
      addFindings(scene, analysis);
      scene.better = review.betterMoves();
    }
    board.draw(scene);
    const placeInLine = !state.corner && lineWords(analysis, state);
    fill(caption, placeInLine || positionWords(state, position));
  }

  /** @param {Report} report */
  function showAnalysis(report) {
    analysis = report;
    fill(headline, h("h2", { class: "verdict" }, report.summary.verdict));
    fill(output, analysisCard(report));
    drawBoard();
  }

  /** @param {Position} shown */
  function showPosition(shown) {
    position = shown;
    for (const part of [stepper, tools, terms, review]) part.show(shown);
    drawBoard();
  }

  /** Asks for the position, which comes at once, and then for its analysis. */
  function read() {
    const request = wanted;
    /** @param {Report} report */
    function onPosition(report) {
      isCurrent = request === wanted;
      showPosition(/** @type {Position} */ (report));
      if (!isCurrent) return read();
      analysisTimer = window.setTimeout(() => {
        if (main.isConnected) analysing.run(request, showAnalysis);
      }, PAUSE_MILLISECONDS);
    }
    function onFailure() {
      if (request !== wanted) read();
    }
    reading.run({ ...request, plain: true }, onPosition, onFailure);
  }

  /** @param {object} request */
  function refresh(request) {
    wanted = request;
    isCurrent = false;
    analysis = undefined;
    clearTimeout(analysisTimer);
    analysing.cancel();
    fill(headline, note("No result yet"));
    fill(output);
    drawBoard();
    // If each position cancelled the last, none would arrive while the slider is dragged.
    if (!Job.running.has(reading)) read();
  }

  const lines = h("fieldset", {}, h("legend", {}, "Best line"), lineRow);
  fill(
    main,
    box("card play", board.element, caption, stepper.element, lines),
    headline,
    box(
      "stack details",
      review.element,
      tools.element,
      card("", terms.element, ...sourceControls(main, store)),
      reading.status,
      analysing.status,
      output,
      review.words,
    ),
  );
  store.watch(analysisRequest, refresh);
  store.watch(({ line, step, corner }) => ({ line, step, corner }), drawBoard);
}

export const go = { title: "Go", ...SHAPE, mount };

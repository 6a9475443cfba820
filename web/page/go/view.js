// Go: a record or a diagram, the user's marks, and the engine's analysis on the board.

import {
  box,
  button,
  checkBox,
  choice,
  field,
  fill,
  h,
  note,
  textBox,
} from "../dom.js";
import {
  markedScene,
  plainScene,
  stonesOf,
  UNMARKED,
  withMarkToggled,
  withOutline,
} from "./marks.js";
import { analysisCard } from "./report.js";
import { boardsAlong, lineControls, moveStepper } from "./steppers.js";
import { goban } from "./goban.js";
import { Job } from "../job.js";
import { card, preformatted } from "../reports.js";

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {import("./marks.js").Position & Report} Position */

const LARGEST_FILE = 1 << 20;
/** Someone who is stepping through a record does not want every move analysed. */
const PAUSE_MILLISECONDS = 200;
/** The move that stands for the end of the record. */
const AT_END = -1;
const TOOLS = {
  safe: "□ Mark safe",
  dead: "✕ Mark dead",
  region: "Study a region",
  outline: "Outline a region",
};

const start = {
  record: `$$B Three corridors
$$ +-------------------+
$$ | . X X X X O O O . |
$$ | X X . . . O O O O |
$$ | . X X X X O O O . |
$$ | X X X X O O O O O |
$$ | X X X X . . . . O |
$$ | X X X X O O O O O |
$$ | X X X X X O O O O |
$$ | X X O . . O O O O |
$$ | X X X X X O O O O |
$$ +-------------------+
`,
  /** Whether each character of the record is a byte of a file, which the engine will decode. */
  bytes: false,
  move: AT_END,
  ...UNMARKED,
  strict: false,
  /** The best line that is shown, if any, and how many of its moves. */
  line: "",
  step: 0,
};

/** @param {typeof start} state */
function request(state) {
  return {
    command: "go",
    ...state,
    move: state.move < 0 ? null : state.move,
    region: state.region || null,
  };
}

/**
 * Lets a file be dropped on an element.
 * @param {HTMLElement} target
 * @param {(file: File | undefined) => void} onDrop
 */
function acceptDrops(target, onDrop) {
  /** @param {DragEvent} event */
  function handle(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") onDrop(event.dataTransfer.files[0]);
  }
  target.addEventListener("dragover", handle);
  target.addEventListener("dragleave", handle);
  target.addEventListener("drop", handle);
}

/**
 * @param {HTMLElement} main
 * @param {import("../store.js").Store<typeof start>} store
 */
function mount(main, store) {
  const state = { ...structuredClone(store.state) };
  const save = () => store.amend(structuredClone(state));
  const link = { save, saveAsStep: () => store.change(structuredClone(state)) };
  const board = goban(press);
  const stepper = moveStepper((move) => update({ move, ...UNMARKED }));
  const lineStepper = box("row");
  const output = box("stack");
  const reviewOutput = box("stack");
  const reading = new Job();
  const analysing = new Job(output);
  const reviewing = new Job(reviewOutput);

  /** @type {Position | undefined} */
  let position;
  /** @type {Report | undefined} */
  let analysis;
  let tool = "dead";
  /** The first corner of an outline, until the second is pressed. */
  let corner = "";
  let analysisTimer = 0;

  /** Asks for the position, which comes at once, and then for its analysis. */
  function refresh() {
    link.save();
    analysis = undefined;
    corner = "";
    clearTimeout(analysisTimer);
    analysing.cancel();
    reviewing.cancel();
    for (const element of [output, reviewOutput, lineStepper]) fill(element);
    board.element.classList.add("stale");

    reading.run({ ...request(state), plain: true }, (report) => {
      position = /** @type {Position} */ (report);
      board.element.classList.remove("stale");
      drawBoard();
      stepper.show(report);
      analysisTimer = window.setTimeout(() => {
        if (main.isConnected) analysing.run(request(state), showAnalysis);
      }, PAUSE_MILLISECONDS);
    });
  }

  /** @param {Partial<typeof start>} change */
  function update(change) {
    Object.assign(state, { line: "", step: 0 }, change);
    refresh();
  }

  /** @param {{record: string, bytes: boolean}} source */
  function load(source) {
    update({ ...source, move: AT_END, ...UNMARKED });
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    if (file.size > LARGEST_FILE) {
      analysing.refuse("the file has more than 1 MB, which is the limit here");
      return;
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    recordBox.value = new TextDecoder().decode(bytes);
    const record = Array.from(bytes, (byte) => String.fromCharCode(byte)).join(
      "",
    );
    load({ record, bytes: true });
  }

  /** @param {string} point */
  function press(point) {
    if (!position) return;
    if (tool === "safe" || tool === "dead") {
      if (stonesOf(position).includes(point))
        update(withMarkToggled(state, tool, point));
    } else if (tool === "region") {
      update({ region: state.region === point ? "" : point });
    } else if (corner) {
      update(withOutline(state, position, [corner, point]));
    } else {
      corner = point;
      drawBoard();
    }
  }

  function drawBoard() {
    if (!position) return;
    const stonesInLine = boardsAlong(analysis, state.line)[state.step - 1];
    if (stonesInLine) {
      board.draw(plainScene({ ...position, ...stonesInLine }));
      return;
    }
    const scene = markedScene(position, state, analysis);
    if (corner) scene.signs.set(corner, "corner");
    board.draw(scene);
  }

  /**
   * @param {string} line
   * @param {number} step
   */
  function follow(line, step) {
    Object.assign(state, { line, step });
    link.save();
    if (analysis) fill(lineStepper, ...lineControls(analysis, state, follow));
    drawBoard();
  }

  function review() {
    reviewing.run(
      { ...request(state), region: null, review: true },
      ({ text }) => fill(reviewOutput, card("", preformatted(text))),
    );
  }

  /** @param {Report} report */
  function showAnalysis(report) {
    analysis = report;
    fill(
      output,
      analysisCard(report, position?.moves > 0 ? review : undefined),
    );
    follow(state.line, state.step);
  }

  /** @param {string} name */
  function chooseTool(name) {
    tool = name;
  }

  const marking = box(
    "stack",
    choice("A click on the board will", TOOLS, tool, chooseTool),
    box(
      "row",
      button("Clear the marks", () => update(UNMARKED)),
      checkBox("Assume nothing", state.strict, (strict) => update({ strict })),
    ),
    note(
      "The numbers are miai values, on each region's best moves. " +
        "An outline is two corners; the stones outside it are taken as safe.",
    ),
  );
  const picker = h("input", { type: "file", accept: ".sgf,.txt" });
  picker.addEventListener("change", () => open(picker.files?.[0]));
  const recordBox = textBox(
    state.record,
    (record) => load({ record, bytes: false }),
    { rows: 5 },
  );
  const sources = card(
    "",
    field("Open an SGF file, or drop one on the page", picker),
    field("Or paste SGF or a forum's diagram", recordBox),
  );

  acceptDrops(main, open);
  fill(
    main,
    card("", board.element, stepper.element, lineStepper, marking),
    box(
      "stack",
      sources,
      reading.status,
      analysing.status,
      output,
      reviewing.status,
      reviewOutput,
    ),
  );
  refresh();
}

export const go = { title: "Go", start, items: { safe: "", dead: "" }, mount };

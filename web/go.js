// Go: a record or a diagram, the user's marks, and the engine's analysis on the board.

import {
  box,
  button,
  checkBox,
  choice,
  download,
  field,
  fill,
  h,
  note,
  textBox,
} from "./dom.js";
import { Job } from "./engine.js";
import { goban } from "./goban.js";
import { blocks, card, facts } from "./reports.js";

/** @typedef {import("./engine.js").Report} Report */

const LARGEST_FILE = 1 << 20;
const TOOLS = {
  safe: "□ Mark safe",
  dead: "✕ Mark dead",
  region: "Study a region",
  outline: "Outline a region",
};
const UNMARKED = {
  safe: /** @type {string[]} */ ([]),
  dead: /** @type {string[]} */ ([]),
  region: "",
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
  // A file is kept byte for byte, since the engine knows its character sets.
  bytes: false,
  move: -1,
  ...UNMARKED,
  strict: false,
  line: "",
  step: 0,
};

/** A score as players write it, like B+1 1/8. @param {string | null} score */
function lead(score) {
  if (!score || score === "0") return score && "even";
  const [above, below = 1n] = score.replace("-", "").split("/").map(BigInt);
  const [whole, rest] = [above / below, above % below];
  const size =
    below === 2n
      ? `${whole}.5`
      : [whole, rest && `${rest}/${below}`].filter(Boolean).join(" ");
  return `${score.startsWith("-") ? "W" : "B"}+${size}`;
}

/** @param {HTMLElement} main @param {typeof start} state @param {() => void} save */
function mount(main, state, save) {
  const [stepper, lineStepper, output, review, marking] = [
    box("row"),
    box("row"),
    box("stack"),
    box("stack"),
    box("stack"),
  ];
  const [reading, analysing, reviewing, board] = [
    new Job(),
    new Job(output),
    new Job(review),
    goban(press),
  ];
  const source = textBox(state.record, (record) => load(record, false), {
    rows: 5,
  });
  /** @type {Report | undefined} */
  let position;
  /** @type {Report | undefined} */
  let analysis;
  let [tool, corner, timer] = ["dead", "", 0];

  const request = () => ({
    command: "go",
    ...state,
    move: state.move < 0 ? null : state.move,
    region: state.region || null,
  });
  const line = () =>
    /** @type {Report[]} */ (
      (["black_first", "white_first"].includes(state.line) &&
        analysis?.line_boards[state.line]) ||
        []
    );

  /** @param {Partial<typeof start>} change */
  function update(change) {
    Object.assign(state, change);
    save();
    [analysis, corner] = [undefined, ""];
    clearTimeout(timer);
    [analysing, reviewing].forEach((job) => job.cancel());
    [output, review, lineStepper].forEach((element) => fill(element));
    board.element.classList.add("stale");
    reading.run({ ...request(), plain: true }, (report) => {
      position = report;
      board.element.classList.remove("stale");
      drawBoard();
      drawStepper(report);
      // Someone who is stepping through a record does not want every move analysed.
      timer = window.setTimeout(
        () => main.isConnected && analysing.run(request(), show),
        200,
      );
    });
  }

  /** @param {Partial<typeof start>} change */
  const revise = (change) => update({ line: "", step: 0, ...change });

  /** @param {string} record @param {boolean} bytes */
  function load(record, bytes) {
    revise({ record, bytes, move: -1, ...UNMARKED });
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    if (file.size > LARGEST_FILE)
      return analysing.refuse(
        "the file has more than 1 MB, which is the limit here",
      );
    const bytes = new Uint8Array(await file.arrayBuffer());
    source.value = new TextDecoder().decode(bytes);
    load(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""), true);
  }

  /** The stones outside the rectangle are marked safe, and the region nearest its middle is studied. @param {Report} position @param {string[]} corners */
  function outline({ columns, rows, black, white }, corners) {
    const place = (/** @type {string} */ point) => [
      columns.indexOf(point[0]),
      rows.indexOf(point.slice(1)),
    ];
    const [a, b] = corners.map(place);
    const isInside = (/** @type {string} */ point) =>
      place(point).every((x, axis) => (x - a[axis]) * (x - b[axis]) <= 0);
    const distance = (/** @type {string} */ point) =>
      Math.hypot(...place(point).map((x, axis) => 2 * x - a[axis] - b[axis]));
    const stones = /** @type {string[]} */ ([...black, ...white]);
    const points = /** @type {string[]} */ (
      rows.flatMap((/** @type {string} */ row) =>
        columns.map((/** @type {string} */ column) => column + row),
      )
    );
    const [region = ""] = points
      .filter((point) => isInside(point) && !stones.includes(point))
      .sort((p, q) => distance(p) - distance(q));
    revise({
      region,
      dead: state.dead.filter(isInside),
      safe: stones.filter(
        (point) => !isInside(point) || state.safe.includes(point),
      ),
    });
  }

  /** @param {string} point */
  function press(point) {
    if (!position) return;
    const without = (/** @type {string[]} */ points) =>
      points.filter((other) => other !== point);
    if (tool === "outline" && corner) outline(position, [corner, point]);
    else if (tool === "outline") {
      corner = point;
      drawBoard();
    } else if (tool === "region")
      revise({ region: state.region === point ? "" : point });
    else if ([...position.black, ...position.white].includes(point)) {
      const marked = tool === "safe" ? state.safe : state.dead;
      revise({
        safe: without(state.safe),
        dead: without(state.dead),
        [tool]: marked.includes(point) ? without(marked) : [...marked, point],
      });
    }
  }

  function drawBoard() {
    if (!position) return;
    const later = line()[state.step - 1];
    const [signs, labels, shaded] = [new Map(), new Map(), new Set()];
    const sign = (
      /** @type {string[] | undefined} */ points,
      /** @type {string} */ kind,
    ) => later || points?.forEach((point) => signs.set(point, kind));
    const { black, white } = position;
    sign(
      analysis?.territory.black.filter(
        (/** @type {string} */ point) => !black.includes(point),
      ),
      "black",
    );
    sign(
      analysis?.territory.white.filter(
        (/** @type {string} */ point) => !white.includes(point),
      ),
      "white",
    );
    sign(analysis?.stones.assumed, "assumed");
    sign([...state.dead, ...(analysis?.stones.dead ?? [])], "dead");
    sign(state.safe, "safe");
    sign([corner], "corner");
    for (const region of later || !analysis
      ? []
      : [...analysis.regions, ...analysis.unvalued]) {
      region.points.forEach((/** @type {string} */ point) => shaded.add(point));
      const best = region.best_moves
        ? [...region.best_moves.black, ...region.best_moves.white]
        : region.points.slice(0, 1);
      best
        .filter(() => !/^(-|0$)/.test(region.miai ?? ""))
        .forEach((/** @type {string} */ point) =>
          labels.set(point, region.miai ?? "?"),
        );
    }
    board.draw(
      /** @type {import("./goban.js").Scene} */ ({
        ...position,
        ...later,
        signs,
        labels,
        shaded,
      }),
    );
  }

  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Move",
    oninput: () => goTo(slider.valueAsNumber),
  });
  const [back, forth] = [-1, 1].map((step) =>
    button(step < 0 ? "◀" : "▶", () => goTo(slider.valueAsNumber + step), {
      "aria-label": step < 0 ? "Previous move" : "Next move",
    }),
  );
  const counter = h("span");

  /** @param {number} move */
  function goTo(move) {
    slider.valueAsNumber = move;
    revise({ move: slider.valueAsNumber, ...UNMARKED });
  }

  /** @param {Report} report */
  function drawStepper({ move, moves }) {
    [slider.max, slider.value, stepper.hidden] = [moves, move, moves === 0];
    fill(counter, `Move ${move} of ${moves}`);
  }

  /** @param {string} name @param {number} step */
  function follow(name, step) {
    Object.assign(state, { line: name, step });
    save();
    const [first, second] =
      name === "black_first" ? ["Black", "White"] : ["White", "Black"];
    const pick = (/** @type {string} */ other, /** @type {string} */ label) =>
      button(label, () => follow(name === other ? "" : other, 1), {
        "aria-pressed": name === other,
        disabled: !analysis?.line_boards[other].length,
      });
    const stepping = line().length > 0 && [
      button("◀", () => follow(name, step - 1), {
        "aria-label": "Back in the line",
        disabled: step < 1,
      }),
      button("▶", () => follow(name, step + 1), {
        "aria-label": "On in the line",
        disabled: step >= line().length,
      }),
      h(
        "span",
        { role: "status" },
        line()[step - 1]
          ? `${step} of ${line().length}: ${step % 2 ? first : second} ${line()[step - 1].last ?? "passes"}`
          : "The start",
      ),
    ];
    fill(
      lineStepper,
      h("span", { class: "note" }, "Best line"),
      pick("black_first", "Black first"),
      pick("white_first", "White first"),
      ...(stepping || []),
    );
    drawBoard();
  }

  /** @param {Report} report */
  function show(report) {
    analysis = report;
    const { count, svg, sgf } = report;
    const score = report.scoring === "area" ? report.area_score : report.score;
    // The board here shows the stones, so their section is left out.
    let section = "";
    const shown = report.blocks.filter((/** @type {Report} */ block) => {
      section = block.heading ?? section;
      return section !== "The stones";
    });
    const judge = () =>
      reviewing.run({ ...request(), region: null, review: true }, (judged) =>
        fill(review, card("", h("pre", { tabindex: 0 }, judged.text))),
      );
    fill(
      output,
      card(
        "",
        count !== null &&
          facts({
            Count: lead(count),
            Scoring: report.scoring,
            "Black first": lead(score.black_first),
            "White first": lead(score.white_first),
          }),
        report.stones.assumed.length + report.territory.assumed.length > 0 &&
          note(
            "Stones with a dot are assumed to be safe, and all figures rest on that. Mark any that are not.",
          ),
        ...blocks(shown),
        box(
          "row",
          position?.moves > 0 && button("Review the last moves", judge),
          button(
            "Download SVG",
            () => download("board.svg", svg, "image/svg+xml"),
            { class: "quiet" },
          ),
          button(
            "Download SGF",
            () => download("analysed.sgf", sgf, "application/x-go-sgf"),
            {
              class: "quiet",
            },
          ),
        ),
      ),
    );
    follow(state.line, state.step);
  }

  /** @type {HTMLInputElement} */
  const picker = h("input", {
    type: "file",
    accept: ".sgf,.txt",
    onchange: () => open(picker.files?.[0]),
  });
  const dragging =
    (/** @type {boolean} */ isOver) => (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      main.classList.toggle("dropping", isOver);
      if (event.type === "drop") open(event.dataTransfer.files[0]);
    };
  Object.assign(main, {
    ondragover: dragging(true),
    ondragleave: dragging(false),
    ondrop: dragging(false),
  });
  fill(stepper, back, slider, forth, counter);
  fill(
    marking,
    choice("A click on the board will", TOOLS, tool, (name) => (tool = name)),
    box(
      "row",
      button("Clear the marks", () => revise(UNMARKED)),
      checkBox("Assume nothing", state.strict, (strict) => revise({ strict })),
    ),
    note(
      "The numbers are miai values, on each region's best moves. An outline is two corners; the stones outside it are taken as safe.",
    ),
  );
  fill(
    main,
    card("", board.element, stepper, lineStepper, marking),
    box(
      "stack",
      card(
        "",
        field("Open an SGF file, or drop one on the page", picker),
        field("Or paste SGF or a forum's diagram", source),
      ),
      reading.status,
      analysing.status,
      output,
      reviewing.status,
      review,
    ),
  );
  update({});
}

export const go = { title: "Go", start, items: { safe: "", dead: "" }, mount };

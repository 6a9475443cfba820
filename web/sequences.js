// Sequences: a heap game's table and plot, with its period and whether that is proved.

import { box, button, field, fill, h, note, textBox } from "./dom.js";
import { Job } from "./engine.js";
import { card, facts, figure, table } from "./reports.js";

/** @typedef {import("./engine.js").Report} Report */

const EXAMPLES = [
  "kayles",
  "subtraction([1, 3, 4])",
  "0.137",
  "lasker",
  "grundy",
  "subtraction(is_square)",
  "partizan_kayles",
  "wythoff",
];
const MOST_PLOTTED = 20_000;

const start = { ruleset: "kayles", last: "" };

/** The values in rows of whole periods, where those fit. @param {Report} report */
function valueTable({ values, period }) {
  const width =
    period && period <= 36 ? period * Math.max(1, Math.floor(12 / period)) : 10;
  const cell = (/** @type {number} */ value) =>
    h("td", { class: value === 0 ? "zero" : "" }, String(value));
  const rows = Array.from(
    { length: Math.ceil(values.length / width) },
    (_, row) => [
      h("th", { scope: "row" }, String(row * width)),
      ...values.slice(row * width, (row + 1) * width).map(cell),
    ],
  );
  return table(
    ["Heap", ...Array.from({ length: width }, (_, column) => `+${column}`)],
    rows,
    "numbers",
  );
}

/** @param {HTMLElement} main @param {typeof start} state @param {() => void} save */
function mount(main, state, save) {
  const [output, plot] = [box("stack"), box("stack")];
  const [job, drawing] = [new Job(output), new Job(plot)];

  /** @param {Report} report */
  function show(report) {
    const {
      values,
      proved,
      period,
      preperiod,
      saltus,
      checked_to,
      theorem,
      text,
    } = report;
    const reach = `up to heap ${checked_to?.toLocaleString("en")}`;
    const verdict = proved
      ? "✓ Proved for every heap"
      : period
        ? `Observed ${reach}, and not proved`
        : `No period ${reach}`;
    fill(
      output,
      values
        ? card(
            "",
            h("h2", { class: "verdict" }, verdict),
            facts({
              Period: period,
              "From heap": preperiod,
              "Rise in each period": saltus || null,
            }),
            theorem && note(`By ${theorem}.`),
          )
        : card("", h("pre", { tabindex: 0 }, text)),
      card("Plot", drawing.status, plot),
      values &&
        card(
          "Nim values",
          valueTable(report),
          note("Whoever starts from a heap of value 0 loses."),
          h(
            "details",
            {},
            h("summary", {}, "The full report"),
            h("pre", { tabindex: 0 }, text),
          ),
        ),
    );
  }

  /** @param {Partial<typeof start>} change */
  function update(change) {
    Object.assign(state, change);
    save();
    const typed = state.last.normalize("NFKC").replace(/[\s,_]/g, "");
    const last = typed ? Number(typed) : null;
    drawing.cancel();
    fill(plot);
    if (last !== null && !(Number.isSafeInteger(last) && last >= 0))
      return job.refuse("the last heap must be a whole number, like 500");
    job.run(
      { command: "heap", ruleset: state.ruleset, up_to: last },
      (report) => {
        show(report);
        drawing.run(
          {
            command: "draw",
            ruleset: state.ruleset,
            up_to: last && Math.min(last, MOST_PLOTTED),
          },
          ({ svg }) => fill(plot, figure(svg, "Plot")),
        );
      },
    );
  }

  const typed = textBox(state.ruleset, (ruleset) => update({ ruleset }), {
    class: "code",
  });
  const example = (/** @type {string} */ ruleset) =>
    button(ruleset, () => update({ ruleset: (typed.value = ruleset) }));
  fill(
    main,
    card(
      "",
      field("Heap game", typed),
      field(
        "Last heap, if you like",
        textBox(state.last, (last) => update({ last }), {
          inputmode: "numeric",
        }),
      ),
      note("Or try one of these:"),
      box("row", ...EXAMPLES.map(example)),
    ),
    box("stack", job.status, output),
  );
  update({});
}

export const sequences = { title: "Sequences", start, items: {}, mount };

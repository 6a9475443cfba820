// Sequences: a heap game's table and plot, with its period and whether that is proved.

import { box, button, field, fill, h, note, range, textBox } from "../dom.js";
import { Job } from "../job.js";
import { card, facts, figure, preformatted, table } from "../reports.js";

/** @typedef {import("../engine.js").Report} Report */

const EXAMPLES = [
  "kayles",
  "subtraction([1, 3, 4])",
  "0.137",
  "lasker",
  "grundy",
  "subtraction(is_square)",
  "node_kayles(path(n))",
  "partizan_kayles",
  "wythoff",
];
const MOST_PLOTTED = 20_000;
/** A row of the table holds one period, or as many as fit in `short`, or else `usual` values. */
const ROW = { longest: 36, short: 12, usual: 10 };

const start = { ruleset: "kayles", last: "" };

/** @param {number | null} period */
function rowLength(period) {
  if (!period || period > ROW.longest) return ROW.usual;
  return period * Math.max(1, Math.floor(ROW.short / period));
}

/** @param {number} value */
function valueCell(value) {
  return h("td", { class: value === 0 ? "zero" : "" }, String(value));
}

/** @param {Report} report */
function valueTable({ values, period, first, variable }) {
  const length = rowLength(period);
  const rows = [];
  for (let at = 0; at < values.length; at += length) {
    const heading = h("th", { scope: "row" }, String(first + at));
    rows.push([heading, ...values.slice(at, at + length).map(valueCell)]);
  }
  const offsets = range(length).map((offset) => `+${offset}`);
  return table([variable === "n" ? "n" : "Heap", ...offsets], rows, "numbers");
}

/** @param {Report} report */
function verdict({ proved, period, checked_to, variable }) {
  if (proved) return `✓ Proved for every ${variable}`;
  const reach = `up to ${variable === "n" ? "n =" : "heap"} ${checked_to?.toLocaleString("en")}`;
  return period ? `Observed ${reach}, and not proved` : `No period ${reach}`;
}

/** @param {Report} report */
function periodCard(report) {
  return card(
    "",
    h("h2", { class: "verdict" }, verdict(report)),
    facts({
      Period: report.period,
      [`From ${report.variable}`]: report.preperiod,
      "Rise in each period": report.saltus || null,
    }),
    report.theorem && note(`By ${report.theorem}.`),
    report.obstacle &&
      note(`No period can be proved, since ${report.obstacle}.`),
  );
}

/** @param {Report} report */
function valuesCard(report) {
  return card(
    "Nim values",
    valueTable(report),
    note("Whoever starts from a position of value 0 loses."),
    h(
      "details",
      {},
      h("summary", {}, "The full report"),
      preformatted(report.text),
    ),
  );
}

/**
 * @param {HTMLElement} main
 * @param {import("../store.js").Store<typeof start>} store
 */
function mount(main, store) {
  const state = { ...structuredClone(store.state) };
  const save = () => store.amend(structuredClone(state));
  const link = { save, saveAsStep: () => store.change(structuredClone(state)) };
  const output = box("stack");
  const plot = box("stack");
  const solving = new Job(output);
  const plotting = new Job(plot);

  /** @param {Report} report */
  function show(report) {
    const plotCard = card("Plot", plotting.status, plot);
    if (report.values) {
      fill(output, periodCard(report), plotCard, valuesCard(report));
    } else {
      // A partizan game, or one of several heaps, has no sequence of nim values.
      fill(output, card("", preformatted(report.text)), plotCard);
    }
  }

  /** @param {number | null} last */
  function drawPlot(last) {
    const request = {
      command: "draw",
      ruleset: state.ruleset,
      up_to: last && Math.min(last, MOST_PLOTTED),
    };
    plotting.run(request, ({ svg }) => fill(plot, figure(svg, "Plot")));
  }

  /** @param {Partial<typeof start>} change */
  function update(change) {
    Object.assign(state, change);
    link.save();
    plotting.cancel();
    fill(plot);

    const digits = state.last.normalize("NFKC").replace(/[\s,_]/g, "");
    const last = digits ? Number(digits) : null;
    if (last !== null && !(Number.isSafeInteger(last) && last >= 0)) {
      solving.refuse("the last heap must be a whole number, like 500");
      return;
    }
    solving.run(
      { command: "heap", ruleset: state.ruleset, up_to: last },
      (report) => {
        show(report);
        drawPlot(last);
      },
    );
  }

  const rulesetBox = textBox(state.ruleset, (ruleset) => update({ ruleset }), {
    class: "code",
  });
  const lastBox = textBox(state.last, (last) => update({ last }), {
    inputmode: "numeric",
  });
  const examples = EXAMPLES.map((ruleset) =>
    button(ruleset, () => {
      rulesetBox.value = ruleset;
      update({ ruleset });
    }),
  );
  fill(
    main,
    card(
      "",
      field("Heap game", rulesetBox),
      field("Last heap, if you like", lastBox),
      note("Or try one of these:"),
      box("row", ...examples),
    ),
    box("stack", solving.status, output),
  );
  update({});
}

export const sequences = { title: "Sequences", start, items: {}, mount };

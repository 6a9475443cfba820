// The panels under a game. The engine is asked for one only when it is opened.

import { choiceControl, textControl } from "../controls.js";
import { box, button, download, fill, h, note } from "../dom.js";
import { Job } from "../job.js";
import { card } from "../reports.js";
import {
  changedGame,
  NOW,
  playRequest,
  rulesRequest,
  sizeOf,
} from "./state.js";
import { outcomeTable } from "./table.js";
import { explanation, illustrated } from "./why.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Store} Store */
/** @typedef {import("../engine.js").Report} Report */

const PANELS = {
  table: "Table",
  why: "Why?",
  strategy: "Test my strategy",
  change: "Change one rule",
  worksheet: "Worksheet",
};
const RULES = {
  takes: "The allowed moves",
  ending: "Whether the last move wins",
  size: "The size of the game",
};

/**
 * What the open panel asks the engine, if one is open.
 * @param {State} state
 */
function panelRequest(state) {
  const { panel, step, opened } = state;
  const aboutRules = rulesRequest(state, panel);
  switch (panel) {
    case "":
      return null;
    case "table":
      return aboutRules;
    case "why":
      return {
        ...playRequest(state, panel),
        step: step === NOW ? null : step,
        opened,
      };
    case "strategy":
      return { ...aboutRules, strategy: state.strategy.normalize("NFKC") };
    case "change":
      return { ...aboutRules, changed: changedGame(state) };
    case "worksheet":
      return { ...aboutRules, seed: state.sheet };
  }
}

/** @param {Store} store */
function tabs(store) {
  /** @param {State["panel"]} wanted */
  function toggle(wanted) {
    const { panel, lines } = store.state;
    const isNewQuestion =
      wanted === "why" && panel !== "why" && lines.at(-1) !== "why";
    store.change({
      panel: panel === wanted ? "" : wanted,
      lines: isNewQuestion ? [...lines, "why"] : lines,
    });
  }

  const row = box("row");
  store.watch(
    (state) => state.panel,
    (open) => {
      const buttons = Object.entries(PANELS).map(([panel, label]) =>
        button(label, () => toggle(/** @type {State["panel"]} */ (panel)), {
          "aria-pressed": open === panel,
        }),
      );
      fill(row, ...buttons);
    },
  );
  return row;
}

/** @param {Store} store */
function strategyControls(store) {
  const typed = textControl(
    store,
    "My strategy",
    (state) => state.strategy,
    (strategy) => store.change({ strategy }),
  );
  return card("", typed);
}

/** @param {Store} store */
function changeControls(store) {
  // A box that has been emptied holds a space, or it would fill again with the game's own rule.
  const takes = textControl(
    store,
    "New allowed moves",
    (state) => (state.newTakes || state.takes).trimStart(),
    (text) => store.change({ newTakes: text || " " }),
  );
  const size = textControl(
    store,
    "New size",
    (state) => (state.newSize || sizeOf(state)).trimStart(),
    (text) => store.change({ newSize: text || " " }),
  );
  store.watch(
    (state) => state.changed,
    (changed) => {
      takes.hidden = changed !== "takes";
      size.hidden = changed !== "size";
    },
  );
  const which = choiceControl(
    store,
    "What changes",
    RULES,
    (state) => state.changed,
    (changed) => store.change({ changed }),
  );
  return card("", which, takes, size);
}

/**
 * @param {Store} store
 * @param {string} html
 */
function sheet(store, html) {
  const frame = h("iframe", {
    title: "The worksheet",
    sandbox: "allow-same-origin allow-modals",
    srcdoc: html,
  });
  const actions = box(
    "row",
    button("Print", () => frame.contentWindow?.print(), { class: "primary" }),
    button("Download the sheet", () =>
      download("worksheet.html", html, "text/html"),
    ),
    button("Other questions", () =>
      store.change({ sheet: store.state.sheet + 1 }),
    ),
  );
  return [actions, note("The answers are printed on separate pages."), frame];
}

/** @param {Store} store */
export function panels(store) {
  const answer = box("card answer");
  const asking = new Job(answer);
  /** Brings the answer up to date with what is the page's own affair, and needs no request. */
  let redraw = () => {};

  /** @param {Report} report */
  function show(report) {
    switch (store.state.panel) {
      case "table": {
        const table = outcomeTable(store, /** @type {any} */ (report));
        redraw = table.draw;
        return fill(answer, ...table.elements);
      }
      case "why":
        redraw = () => fill(answer, ...explanation(store, report));
        return redraw();
      case "worksheet":
        return fill(answer, ...sheet(store, report.html));
      default:
        return fill(
          answer,
          report.title && h("h2", {}, report.title),
          ...illustrated(report.blocks),
        );
    }
  }

  const strategy = strategyControls(store);
  const change = changeControls(store);
  store.watch(
    (state) => state.panel,
    (panel) => {
      strategy.hidden = panel !== "strategy";
      change.hidden = panel !== "change";
      fill(answer);
    },
  );
  store.watch(panelRequest, (request) => {
    redraw = () => {};
    if (request) {
      asking.run(request, show);
    } else {
      asking.cancel();
    }
  });
  store.watch(
    ({ guesses, showing, allReplies }) => ({ guesses, showing, allReplies }),
    () => redraw(),
  );

  return [tabs(store), strategy, change, asking.status, answer];
}

// The panels under a classroom game. The engine is asked for one only when it is opened.

import { describe, ENDINGS, MOST_COUNTERS } from "./game.js";
import {
  box,
  button,
  choice,
  download,
  field,
  fill,
  h,
  note,
  range,
  textBox,
} from "../dom.js";
import { Job } from "../job.js";
import { outcomeTable } from "./outcome-table.js";
import { blocks, card } from "../reports.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").State} State */
/** @typedef {import("../engine.js").Report} Report */

const PANELS = {
  table: "Table",
  why: "Why?",
  strategy: "Test my strategy",
  change: "Change one rule",
  worksheet: "Worksheet",
};
/** The largest pile in a table of one pile, and in a grid of two. */
const LONGEST_TABLE = 40;
const WIDEST_GRID = 6;

/**
 * The positions of a game's table, each as its counts.
 * @param {Game} game
 * @returns {{title: string, places: number[][], columns?: number}}
 */
function tableLayout({ isTarget, sizes }) {
  if (sizes.length === 2) {
    const [rows, columns] = sizes.map(
      (size) => Math.min(size, WIDEST_GRID) + 1,
    );
    const places = range(rows).flatMap((row) =>
      range(columns).map((column) => [row, column]),
    );
    return { title: "Two piles", places, columns };
  }
  const last = Math.min(
    Math.max(...sizes),
    isTarget ? MOST_COUNTERS : LONGEST_TABLE,
  );
  return {
    title: isTarget ? "Each total" : "One pile by itself",
    places: range(last + 1).map((count) => [count]),
  };
}

/**
 * @param {State} state
 * @param {{save: () => void}} link
 */
export function panels(state, link) {
  const tabs = box("row");
  const controls = box("stack");
  const answer = box("stack");
  const asking = new Job(answer);
  /** What "Why?" explains, if that is not the start of the game. */
  let explained = "";

  /** @param {Report} report */
  function showPage(report) {
    fill(answer, card(report.title, ...blocks(report.blocks)));
  }

  /** @param {Report} report */
  function showSheet({ html }) {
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
      button("Other questions", () => update({ sheet: state.sheet + 1 })),
    );
    fill(answer, card("", actions, frame));
  }

  /** @param {string} guesses */
  function saveGuesses(guesses) {
    state.guesses = guesses;
    link.save();
  }

  /** @param {Game} game */
  function askTable(game) {
    const { title, places, columns } = tableLayout(game);
    const labels = places.map((place) => place.join(", "));
    const questions = places.map((place) => `outcome(${game.at(place)})`);
    asking.run(
      { command: "eval", expression: `[${questions.join(",")}]` },
      ({ items }) => {
        const table = {
          labels,
          outcomes: items,
          guessed: state.guesses,
          columns,
        };
        fill(answer, card(title, ...outcomeTable(table, saveGuesses)));
      },
    );
  }

  /** @param {Game} game */
  function askStrategy(game) {
    // With one pile, the strategy is tested for piles of every size.
    const isOnePile = !game.isTarget && game.sizes.length === 1;
    const position = isOnePile ? game.family : game.position;
    asking.run(
      { command: "strategy", position, strategy: state.strategy },
      showPage,
    );
  }

  /** @param {Game} game */
  function askChange(game) {
    const changed = describe({
      ...state,
      takes: state.newTakes,
      ending: state.newEnding,
    });
    if (changed.fault) {
      asking.refuse(changed.fault);
      return;
    }
    const subject = game.sizes.length > 1 ? "position" : "family";
    asking.run(
      { command: "explain", position: game[subject], change: changed[subject] },
      showPage,
    );
  }

  /** Asks the engine for what the open panel shows. */
  function ask() {
    link.save();
    asking.cancel();
    fill(answer);
    const game = describe(state);
    if (game.fault) return;
    switch (state.panel) {
      case "table":
        askTable(game);
        break;
      case "why":
        asking.run(
          { command: "explain", position: explained || game.position },
          showPage,
        );
        break;
      case "strategy":
        askStrategy(game);
        break;
      case "change":
        askChange(game);
        break;
      case "worksheet":
        asking.run(
          { command: "worksheet", ruleset: game.family, seed: state.sheet },
          showSheet,
        );
        break;
    }
  }

  /** @param {Partial<State>} change */
  function update(change) {
    Object.assign(state, change);
    ask();
  }

  function strategyControls() {
    return card(
      "",
      field(
        "My strategy",
        textBox(state.strategy, (strategy) => update({ strategy })),
      ),
      note(
        "Try: always take the most, leave a multiple of 4, make 4, copy my opponent, " +
          "or take n mod 4.",
      ),
    );
  }

  function changeControls() {
    const takes = textBox(state.newTakes, (newTakes) => update({ newTakes }));
    const ending = choice(
      "Now the last move",
      ENDINGS,
      state.newEnding,
      (newEnding) => update({ newEnding }),
    );
    return card(
      "",
      box("row fields", field("New allowed moves", takes), ending),
    );
  }

  /** @param {string} panel */
  function toggle(panel) {
    state.panel = state.panel === panel ? "" : panel;
    draw();
  }

  function draw() {
    const buttons = Object.entries(PANELS).map(([panel, label]) =>
      button(label, () => toggle(panel), {
        "aria-pressed": state.panel === panel,
      }),
    );
    fill(tabs, ...buttons);
    fill(
      controls,
      state.panel === "strategy" && strategyControls(),
      state.panel === "change" && changeControls(),
    );
    ask();
  }

  return {
    elements: [tabs, controls, asking.status, answer],

    /** Draws the panels for a game that has just begun. */
    restart() {
      explained = "";
      draw();
    },

    /**
     * Has "Why?" explain another position.
     * @param {string} position
     */
    explain(position) {
      const hasChanged = position !== explained;
      explained = position;
      if (hasChanged && state.panel === "why") ask();
    },
  };
}

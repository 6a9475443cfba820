// Classroom: counters on a table, with hints, the table and the reasons kept back until they are
// asked for.

import { describe, ENDINGS, start } from "./game.js";
import { panels } from "./panels.js";
import { playView } from "./play.js";
import { box, choice, download, field, fill, h, textBox } from "../dom.js";
import { Job } from "../job.js";

/** @typedef {import("./game.js").State} State */
/** @typedef {import("../engine.js").Report} Report */

const GAMES = { piles: "Piles", target: "A target" };
const OPPONENTS = { computer: "The computer", friend: "A friend" };
const STARTERS = { left: "I do", right: "It does" };
const SEEDS = 1_000_000;

/**
 * The engine keeps nothing, so each request has the whole game so far.
 * @param {State} state
 */
function playRequest(state) {
  return {
    command: "play",
    position: describe(state).position,
    first: state.first,
    seed: state.seed,
    friend: state.opponent === "friend",
    lines: state.lines,
  };
}

/**
 * @param {HTMLElement} main
 * @param {import("../store.js").Store<State>} store
 */
function mount(main, store) {
  const state = { ...structuredClone(store.state) };
  const save = () => store.amend(structuredClone(state));
  const link = { save, saveAsStep: () => store.change(structuredClone(state)) };
  const settings = box("card");
  const tableTop = box("card");
  const playing = new Job(tableTop);
  const saving = new Job();
  const below = panels(state, link);

  function play() {
    link.save();
    const { fault } = describe(state);
    if (fault) {
      playing.refuse(fault);
    } else {
      playing.run(playRequest(state), showGame);
    }
  }

  /** @param {string} line */
  function say(line) {
    state.lines.push(line);
    play();
  }

  function newGame() {
    state.lines = [];
    state.seed = Math.floor(Math.random() * SEEDS);
    play();
    below.restart();
  }

  function downloadRecord() {
    saving.run({ ...playRequest(state), record: true }, (report) =>
      download("lesson.json", report.record, "application/json"),
    );
  }

  /** @param {Report} game */
  function showGame(game) {
    // "Why?" explains the counters as they lie, or once the game is over its start.
    const { at, position } = describe(state);
    below.explain(game.over ? position : at(game.numbers));

    function toggleProjector() {
      main.classList.toggle("projector");
      showGame(game);
    }
    const actions = { say, newGame, toggleProjector, downloadRecord };
    const isProjected = main.classList.contains("projector");
    fill(tableTop, ...playView(state, game, actions, isProjected));
  }

  /** @param {Partial<State>} change */
  function changeRules(change) {
    Object.assign(state, change, { guesses: "" });
    newGame();
  }

  /**
   * A change after which the settings have other controls.
   * @param {Partial<State>} change
   */
  function changeKind(change) {
    changeRules({ ...change, first: "left" });
    drawSettings();
  }

  function sizeField() {
    if (state.game === "target") {
      const attributes = { inputmode: "numeric" };
      const total = textBox(
        state.target,
        (target) => changeRules({ target }),
        attributes,
      );
      return field("The total to reach", total);
    }
    const counts = textBox(state.piles, (piles) => changeRules({ piles }));
    return field("Counters in each pile, like 3, 4, 5", counts);
  }

  function drawSettings() {
    const allowedMoves = textBox(state.takes, (takes) =>
      changeRules({ takes }),
    );
    fill(
      settings,
      h("h2", {}, "The game"),
      choice("Play with", GAMES, state.game, (game) => changeKind({ game })),
      sizeField(),
      field("Allowed moves, like 1, 2, 3 or any", allowedMoves),
      choice("The last move", ENDINGS, state.ending, (ending) =>
        changeRules({ ending }),
      ),
      choice("Against", OPPONENTS, state.opponent, (opponent) =>
        changeKind({ opponent }),
      ),
      state.opponent !== "friend" &&
        choice("Who starts", STARTERS, state.first, (first) =>
          changeRules({ first }),
        ),
    );
  }

  fill(
    main,
    settings,
    box("stack", playing.status, tableTop, saving.status, ...below.elements),
  );
  drawSettings();
  play();
  below.restart();
}

export const classroom = {
  title: "Classroom",
  start,
  items: { lines: "" },
  mount,
};

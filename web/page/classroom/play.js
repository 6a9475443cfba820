// A game in the classroom as it stands: the counters, the moves on offer, and what was just played.

import { describe } from "./game.js";
import { box, button, h, note, range } from "../dom.js";

/** @typedef {import("./game.js").State} State */
/** @typedef {import("../engine.js").Report} Report */

/**
 * @typedef {object} Actions
 * @property {(line: string) => void} say Gives the engine's `play` a move, "undo" or "hint".
 * @property {() => void} newGame
 * @property {() => void} toggleProjector
 * @property {() => void} downloadRecord
 */

const COUNTERS_IN_A_GROUP = 5;
/** With more moves than this in a pile, each button shows only its number. */
const MOST_WORDY_MOVES = 6;

/**
 * The engine calls a pile a part.
 * @param {string} text
 */
function inClassroomWords(text) {
  return text.replaceAll("part ", "pile ").replace("type why", "ask Why?");
}

/**
 * @param {State} state
 * @param {string} player
 */
function isComputer(state, player) {
  return state.opponent !== "friend" && player !== "left";
}

/**
 * @param {State} state
 * @param {string} player
 */
function nameOf(state, player) {
  if (state.opponent === "friend") {
    return player === state.first ? "Player 1" : "Player 2";
  }
  return isComputer(state, player) ? "The computer" : "You";
}

/**
 * @param {State} state
 * @param {Report} game
 */
function headline(state, game) {
  const player = game.over ? game.winner : game.to_move;
  if (state.opponent !== "friend" && !isComputer(state, player)) {
    return game.over ? "You win!" : "Your turn";
  }
  const name = nameOf(state, player);
  return game.over ? `${name} wins!` : `${name} to move`;
}

/**
 * So many places in groups, of which the first `count` have a counter.
 * @param {number} count
 * @param {number} places
 */
function counters(count, places) {
  const all = range(places).map((place) =>
    box(place < count ? "counter" : "counter gone"),
  );
  const groups = [];
  for (let first = 0; first < places; first += COUNTERS_IN_A_GROUP) {
    groups.push(box("five", ...all.slice(first, first + COUNTERS_IN_A_GROUP)));
  }
  return box("counters", ...groups);
}

/**
 * @param {string[]} moves Those of one pile.
 * @param {Actions} actions
 */
function moveButtons(moves, actions) {
  return moves.map((move) => {
    const words = move.replace(/^part \d+: /, "");
    const label =
      moves.length > MOST_WORDY_MOVES ? words.replace(/\D+/, "") : words;
    return button(label, () => actions.say(move), {
      "aria-label": inClassroomWords(move),
      "data-key": move,
    });
  });
}

/**
 * @param {State} state
 * @param {Report} game
 * @param {Actions} actions
 */
function piles(state, game, actions) {
  const { isTarget, sizes } = describe(state);
  /** @type {number[]} */
  const counts = game.numbers;
  /** @type {{part: number, move: string}[]} */
  const moves = game.moves;
  return counts.map((count, index) => {
    const own = moves
      .filter(({ part }) => part === index + 1)
      .map(({ move }) => move);
    return box(
      "pile",
      h("strong", {}, isTarget ? `${count} of ${sizes[0]}` : String(count)),
      counters(count, sizes[index]),
      box("row", ...moveButtons(own, actions)),
    );
  });
}

/**
 * The last paragraph that the engine has said, which is its hint or its review of the game.
 * @param {Report[]} blocks
 */
function lastRemark(blocks) {
  const text = blocks.findLast((block) => block.paragraph)?.paragraph ?? "";
  return h("p", { class: "working" }, inClassroomWords(text));
}

/**
 * @param {State} state
 * @param {Report} game The engine's report on the play so far.
 * @param {Actions} actions
 * @param {boolean} isProjected
 */
export function playView(state, game, actions, isProjected) {
  /** @type {{player: string, move: string}[]} */
  const played = game.played;
  const lastMoves = played
    .slice(-2)
    .map(
      ({ player, move }) =>
        `${nameOf(state, player)}: ${inClassroomWords(move)}.`,
    );
  const canUndo = played.some(({ player }) => !isComputer(state, player));
  const isHinting = state.lines.at(-1) === "hint";
  const isReviewing = game.over && state.opponent !== "friend";

  return [
    box(
      "row",
      h(
        "h2",
        { class: "verdict grow", "aria-live": "polite" },
        headline(state, game),
      ),
      note(
        `Whoever moves last ${state.ending === "loses" ? "loses" : "wins"}.`,
      ),
    ),
    box("table-top", ...piles(state, game, actions)),
    lastMoves.length > 0 && h("p", {}, lastMoves.join(" ")),
    (isHinting || isReviewing) && lastRemark(game.blocks),
    box(
      "row",
      button("New game", actions.newGame, {
        class: game.over ? "primary" : "",
      }),
      button("Undo", () => actions.say("undo"), { disabled: !canUndo }),
      button("Hint", () => actions.say("hint"), {
        disabled: game.over || isHinting,
      }),
      button("Projector", actions.toggleProjector, {
        "aria-pressed": isProjected,
      }),
      button("Download the record", actions.downloadRecord, { class: "quiet" }),
    ),
  ];
}

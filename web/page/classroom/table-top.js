// The counters or the number track of a game, with a button for each move.

import { box, button, h, range, singleTap } from "../dom.js";

/**
 * The engine's report on a game in play.
 * @typedef {object} Board
 * @property {string} rules
 * @property {number | null} target
 * @property {Step[]} steps The start, and then each move that stands.
 * @property {boolean} is_over
 * @property {Move[]} first_moves Those that the start allows.
 * @property {Move[]} moves Those that may be made now.
 * @property {string} remark A hint, or once the game is over what decided it.
 */

/**
 * @typedef {object} Step
 * @property {string} told
 * @property {number[]} counts
 * @property {string} headline
 * @property {boolean} can_resume Whether a person is to move.
 */

/** @typedef {{pile: number, amount: number, label: string, words: string}} Move */

const COUNTERS_IN_A_GROUP = 5;
/** With more moves than this in a pile at the start, each button shows only its number. */
const MOST_WORDY_MOVES = 6;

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
 * The numbers from 1 to the target, filled in as far as the total.
 * @param {number} total
 * @param {number} target
 */
function track(total, target) {
  const places = range(target).map((before) => {
    const number = before + 1;
    const place = box("place", String(number));
    place.classList.toggle("passed", number <= total);
    place.classList.toggle("present", number === total);
    place.classList.toggle("goal", number === target);
    return place;
  });
  return h("div", { class: "track", "aria-hidden": true }, ...places);
}

/**
 * A button for each move that a pile had at the start. Those that cannot be made now are out of
 * use, so that no button moves from under a finger.
 * @param {Move[]} all
 * @param {Move[]} possible
 * @param {(words: string) => void} play
 */
function moveButtons(all, possible, play) {
  const isWordy = all.length <= MOST_WORDY_MOVES;
  const buttons = all.map(({ amount, label, words }) =>
    button(
      isWordy ? label : String(amount),
      singleTap(() => play(words)),
      {
        "aria-label": words,
        "data-key": words,
        disabled: !possible.some((move) => move.words === words),
      },
    ),
  );
  const verb = all[0]?.label.split(" ")[0];
  return box("row", !isWordy && h("span", {}, `${verb}:`), ...buttons);
}

/**
 * @param {Board} board
 * @param {number} step
 * @param {(words: string) => void} play
 */
export function tableTop(board, step, play) {
  const { steps, target } = board;
  const possible = step === steps.length - 1 ? board.moves : [];
  const { counts } = steps[step];
  const piles = counts.map((count, pile) => {
    const all = board.first_moves.filter((move) => move.pile === pile);
    const name = target
      ? "The total is"
      : counts.length > 1 && `Pile ${pile + 1} has`;
    return box(
      "pile",
      box("count", name && h("span", {}, name), h("strong", {}, String(count))),
      target ? track(count, target) : counters(count, steps[0].counts[pile]),
      moveButtons(all, possible, play),
    );
  });
  return box("table-top", ...piles);
}

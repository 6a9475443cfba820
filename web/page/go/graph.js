// The graph of a review: a bar for each move, as high as the points that it lost.

import { box, h } from "../dom.js";

/**
 * A move of a review. One that is not judged has only its number.
 * @typedef {object} ReviewedMove
 * @property {number} move
 * @property {"black" | "white"} [player]
 * @property {string} [played]
 * @property {string[]} [lost] The least and the most.
 * @property {string[]} [best_moves]
 * @property {boolean} [doubtful]
 */

/** With a lower top to the scale, a loss of one point would look like a blunder. */
const LOWEST_TOP = 3;
const PLAYERS = { black: "Black", white: "White" };

/** @param {ReviewedMove} reviewed */
function lossOf({ lost = ["0", "0"] }) {
  return { least: Number(lost[0]), most: Number(lost[1]) };
}

/**
 * What the review says of a move.
 * @param {ReviewedMove} reviewed
 */
export function moveWords(reviewed) {
  const { move, player, played, best_moves = [], doubtful } = reviewed;
  if (!player) return `Move ${move} is not judged.`;
  const name = `Move ${move}, ${PLAYERS[player]} ${played},`;
  const { least, most } = lossOf(reviewed);
  if (most === 0 && !doubtful) return `${name} lost nothing.`;
  if (most === 0) return `${name} is in doubt.`;
  if (doubtful) return `${name} may have lost up to ${most}; not confirmed.`;
  const loss = least === most ? least : `${least} to ${most}`;
  const better =
    best_moves.length > 0 ? ` Better: ${best_moves.join(" ")}.` : "";
  return `${name} lost ${loss}.${better}`;
}

/**
 * @param {string} className
 * @param {number} share Of the graph's height.
 */
function bar(className, share) {
  const element = h("span", { class: className });
  element.style.height = `${100 * share}%`;
  return element;
}

/**
 * A firm loss is solid, and what may have been lost besides is dashed.
 * @param {ReviewedMove} reviewed
 * @param {number} top
 * @param {(move: number) => void} onMove
 */
function column(reviewed, top, onMove) {
  const { least, most } = lossOf(reviewed);
  const words = moveWords(reviewed);
  const sign = most > top ? "▲" : reviewed.doubtful && most === 0 && "?";
  const attributes = {
    type: "button",
    class: reviewed.player ?? "unjudged",
    title: words,
    "aria-label": words,
    "data-move": reviewed.move,
    // The keyboard stops only at the losses. The slider reaches the rest.
    tabindex: most > 0 ? 0 : -1,
    onclick: () => onMove(reviewed.move),
  };
  return h(
    "button",
    attributes,
    sign && h("span", { class: "sign" }, sign),
    most > least && bar("possible", (most - least) / top),
    least > 0 && bar("firm", least / top),
  );
}

/**
 * @param {ReviewedMove[]} moves In their order. There is at least one.
 * @param {(move: number) => void} onMove
 */
export function lossGraph(moves, onMove) {
  // A large loss that is only possible must not flatten the firm ones, so its bar is cut off.
  const firmLosses = moves.map((reviewed) => lossOf(reviewed).least);
  const top = firmLosses.reduce(
    (one, other) => Math.max(one, other),
    LOWEST_TOP,
  );
  const columns = moves.map((reviewed) => column(reviewed, top, onMove));
  const plot = box("plot", ...columns);
  const scale = box("scale", h("span", {}, String(top)), h("span", {}, "0"));
  const span = `moves ${moves[0].move} to ${moves[moves.length - 1].move}`;
  const element = box(
    "losses",
    scale,
    plot,
    h("span", { class: "axis" }, `Points lost by ${span}`),
  );

  /**
   * Picks out the bar of a move, and brings it into sight without moving the page.
   * @param {number} move
   */
  function highlight(move) {
    for (const [index, control] of columns.entries()) {
      const isShown = moves[index].move === move;
      control.setAttribute("aria-current", String(isShown));
      if (!isShown) continue;
      const { offsetLeft, offsetWidth } = control;
      const leastScroll = offsetLeft + offsetWidth - plot.clientWidth;
      plot.scrollLeft = Math.min(
        Math.max(plot.scrollLeft, leastScroll),
        offsetLeft,
      );
    }
  }

  return { element, highlight };
}

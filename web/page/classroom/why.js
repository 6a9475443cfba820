// The answer to "Why?", with the tree of replies opened a round at a time.

import { box, button, h, note } from "../dom.js";
import { blocks, image } from "../reports.js";

/** @typedef {import("../engine.js").Report} Report */

/**
 * A move from a trap, and the answer to it.
 * @typedef {object} Branch
 * @property {string} attempt
 * @property {string} answer
 * @property {boolean} can_open Whether the game goes on after it.
 * @property {Branch[]} branches The next round, if this branch is open.
 */

/** Of a long first round, so many moves are shown at first, so that the idea is in sight. */
const FEW_REPLIES = 4;

/**
 * The blocks of a page, some of which are pictures.
 * @param {Report[]} all
 */
export function illustrated(all) {
  return all.flatMap((block) =>
    block.svg
      ? [box("illustration", image(block.svg, block.description))]
      : blocks([block]),
  );
}

/**
 * @param {Branch[]} branches
 * @param {number[]} path The branches that lead to these.
 * @param {(path: number[]) => void} open
 * @returns {HTMLElement}
 */
function replyTree(branches, path, open) {
  const items = branches.map((branch, index) => {
    const words = `${branch.attempt}, ${branch.answer}`;
    if (!branch.can_open) return h("li", {}, box("leaf", words));
    const ownPath = [...path, index];
    const isOpen = branch.branches.length > 0;
    const toggle = button(words, () => open(isOpen ? path : ownPath), {
      "aria-expanded": isOpen,
      "data-key": ownPath.join(" "),
    });
    return h(
      "li",
      {},
      toggle,
      isOpen && replyTree(branch.branches, ownPath, open),
    );
  });
  return h("ul", { class: "replies" }, ...items);
}

/**
 * @param {import("./state.js").Store} store
 * @param {Report} why
 */
export function explanation(store, { outlook, replies, idea, plan }) {
  /** @type {Branch[]} */
  const branches = replies;
  const isWhole = store.state.allReplies || branches.length <= FEW_REPLIES + 1;
  const shown = isWhole ? branches : branches.slice(0, FEW_REPLIES);
  /** @param {number[]} opened */
  const open = (opened) => store.change({ opened }, "replies");
  const test = () => store.change({ panel: "strategy", strategy: plan });
  return [
    ...illustrated(outlook),
    shown.length > 0 && replyTree(shown, [], open),
    shown.length < branches.length &&
      box(
        "row",
        button(`Show all ${branches.length} moves`, () =>
          store.change({ allReplies: true }),
        ),
      ),
    branches.some((branch) => branch.can_open) &&
      note("Tap a line to see what can happen after it."),
    ...illustrated(idea),
    plan && box("row", button("Test this plan", test)),
  ];
}

// The moves that have been played, with buttons to take them back.

import { box, button, fill, h } from "../dom.js";
import { card } from "../reports.js";
import { playerName } from "./moves.js";
import { lineOf, UNPLAYED } from "./state.js";

/** @param {import("./state.js").Move} played */
function moveText({ player, move, blocks }) {
  return `${playerName(player)}${blocks ? " blocks" : ""}: ${move}`;
}

/**
 * It is there before the first move, and never grows, so that play moves nothing on the page.
 * @param {import("./state.js").ExploreStore} store
 */
export function lineCard(store) {
  function stepBack() {
    const line = store.state.line.slice(0, -1);
    store.change(line.length > 0 ? { line } : UNPLAYED);
  }
  const buttons = [
    button("Step back", stepBack),
    button("To the start", () => store.change(UNPLAYED)),
  ];
  const played = h("p", { class: "played-moves scroll", tabindex: 0 });

  store.watch(lineOf, (line) => {
    const moves = line.map(moveText);
    fill(played, moves.join("  →  ") || "No move has been played yet.");
    played.scrollLeft = played.scrollWidth;
    for (const each of buttons) each.disabled = line.length === 0;
  });
  return card("", box("row", played, ...buttons));
}

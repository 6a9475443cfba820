// The moves that have been played, with buttons to take them back.

import { box, button, fill, h } from "../dom.js";
import { card } from "../reports.js";
import { playerName } from "./moves.js";
import { lineOf, UNPLAYED } from "./state.js";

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
    const moves = line.map(
      ({ player, move }) => `${playerName(player)}: ${move}`,
    );
    fill(played, moves.join("  →  ") || "Click a move below to play it.");
    played.scrollLeft = played.scrollWidth;
    for (const each of buttons) each.disabled = line.length === 0;
  });
  return card("", box("row", played, ...buttons));
}

// The engine's analysis of a Go position, in words.

import { box, button, download, note } from "../dom.js";
import { blocks, card, facts } from "../reports.js";

/** @typedef {import("../engine.js").Report} Report */

const KEY =
  "On the board, pale points are in regions. One with something to play for has a letter, " +
  "and its miai value on its best moves. " +
  "Small squares are territory, a thin cross is a stone that is counted as dead, " +
  "and a dot is one that is assumed safe. A dashed square is a wall of the outline.";

/** @param {Report} analysis */
function figures({ summary, scoring }) {
  return facts({
    [scoring === "area" ? "Count by territory" : "Count"]: summary.count,
    Scoring: scoring,
    "Black first": summary.score.black_first,
    "White first": summary.score.white_first,
  });
}

/** @param {Report} analysis */
export function analysisCard(analysis) {
  const { summary, svg, sgf } = analysis;
  const saveSvg = () => download("board.svg", svg, "image/svg+xml");
  const saveSgf = () => download("analysed.sgf", sgf, "application/x-go-sgf");
  return card(
    "",
    summary.count !== null && figures(analysis),
    summary.advice && note(summary.advice),
    ...blocks(analysis.blocks_without_stones),
    note(KEY),
    box(
      "row",
      button("Download SVG", saveSvg, { class: "quiet" }),
      button("Download SGF", saveSgf, { class: "quiet" }),
    ),
  );
}

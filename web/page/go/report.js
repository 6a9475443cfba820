// The engine's analysis of a Go position, in words.

import { box, button, download, note } from "../dom.js";
import { blocks, card, facts } from "../reports.js";

/** @typedef {import("../engine.js").Report} Report */

/**
 * A score as players write it, like B+1 1/8.
 * @param {string | null} score A fraction in Black's favour, if it is known.
 */
function lead(score) {
  if (!score) return null;
  if (score === "0") return "even";
  const winner = score.startsWith("-") ? "W" : "B";
  const [numerator, denominator = 1n] = score
    .replace("-", "")
    .split("/")
    .map(BigInt);
  const whole = numerator / denominator;
  const fraction = `${numerator % denominator}/${denominator}`;
  if (denominator === 1n) return `${winner}+${whole}`;
  if (denominator === 2n) return `${winner}+${whole}.5`;
  return whole === 0n
    ? `${winner}+${fraction}`
    : `${winner}+${whole} ${fraction}`;
}

/** @param {Report} analysis */
function figures(analysis) {
  const score =
    analysis.scoring === "area" ? analysis.area_score : analysis.score;
  return facts({
    Count: lead(analysis.count),
    Scoring: analysis.scoring,
    "Black first": lead(score.black_first),
    "White first": lead(score.white_first),
  });
}

/**
 * @param {Report} analysis
 * @param {(() => void) | undefined} review What reviews the game, if it has moves.
 */
export function analysisCard(analysis, review) {
  const { stones, territory, svg, sgf } = analysis;
  const hasAssumptions =
    stones.assumed.length > 0 || territory.assumed.length > 0;
  const saveSvg = () => download("board.svg", svg, "image/svg+xml");
  const saveSgf = () => download("analysed.sgf", sgf, "application/x-go-sgf");
  return card(
    "",
    analysis.count !== null && figures(analysis),
    hasAssumptions &&
      note(
        "Stones with a dot are assumed to be safe, and all figures rest on that. " +
          "Mark any that are not.",
      ),
    ...blocks(analysis.blocks_without_stones),
    box(
      "row",
      review && button("Review the last moves", review),
      button("Download SVG", saveSvg, { class: "quiet" }),
      button("Download SGF", saveSgf, { class: "quiet" }),
    ),
  );
}

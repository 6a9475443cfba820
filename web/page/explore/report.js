// The solution of a position, and each player's moves from it.

import { box, h, note } from "../dom.js";
import { card, facts, figure, image, table } from "../reports.js";

/** @typedef {import("../engine.js").Report} Report */
/** @typedef {{player: string, move: string}} Move */

/** @type {Record<string, string>} */
const RESULTS = {
  win: "✓ wins",
  keep: "↻ only keeps the win",
  draw: "= draws",
  loss: "✗ loses",
  "no win": "✗ does not win",
  unknown: "? not known",
};

/** @param {string} player */
export function playerName(player) {
  return player === "left" ? "Left" : "Right";
}

/**
 * What is said of the moves that are not listed, if anything.
 * @param {Report} moves
 */
function remarkOn({ count, listed }) {
  if (count === null) return "The moves cannot be listed.";
  if (count === 0) return "There is no move.";
  return count > listed.length ? `And ${count - listed.length} more.` : "";
}

/**
 * @param {Report} report
 * @param {string} player
 * @param {(move: Move) => void} play
 */
function movesCard({ moves, playable }, player, play) {
  /** @param {Report} option */
  function moveButton({ move, result, svg }) {
    const attributes = {
      type: "button",
      class: `move ${result}`,
      disabled: !playable,
      onclick: () => play({ player, move }),
    };
    return h(
      "button",
      attributes,
      svg && image(svg, ""),
      h("span", {}, move),
      h("strong", {}, RESULTS[result]),
    );
  }

  const remark = remarkOn(moves[player]);
  const section = card(
    `If ${playerName(player)} moves`,
    box("moves", ...moves[player].listed.map(moveButton)),
    remark && note(remark),
  );
  section.dataset.player = player;
  return section;
}

/** @param {Report[]} parts */
function partsTable(parts) {
  const rows = parts.map((part, index) => [
    String(index + 1),
    part.value ?? "",
    part.mean ?? "",
    part.temperature ?? "",
  ]);
  return table(["Part", "Value", "Mean", "Temperature"], rows);
}

/** @param {Report} report */
function summary(report) {
  const lacksValue = report.value === null && report.ending === "normal";
  const hasPartValues = report.parts.length > 1 && report.ending !== "misere";
  return box(
    "stack",
    h("h2", { class: "verdict" }, report.verdict ?? "The winner is not known"),
    facts({
      Value: report.value,
      Outcome: report.outcome,
      Margin: report.margin,
      Mean: report.mean,
      Temperature: report.temperature,
      "Atomic weight": report.atomic_weight,
    }),
    lacksValue && note("The value costs too much to find."),
    report.svg && figure(report.svg, "Position"),
    hasPartValues && partsTable(report.parts),
  );
}

/**
 * @param {Report} report
 * @param {(move: Move) => void} play
 */
export function solutionCards(report, play) {
  const thermograph =
    report.thermograph && figure(report.thermograph, "Thermograph");
  if (!report.moves) {
    // The expression is not a game.
    return [card("", facts({ Result: report.result }), thermograph)];
  }
  return [
    card("", box("summary", summary(report), thermograph)),
    box(
      "halves",
      movesCard(report, "left", play),
      movesCard(report, "right", play),
    ),
  ];
}

// What a press on the board does.

import { checkControl, choiceControl } from "../controls.js";
import { box, button } from "../dom.js";
import { card } from "../reports.js";
import { withMarkToggled, withoutMarks } from "./marks.js";
import { stoneAt } from "./scene.js";
import { reanalyse, WHOLE_BOARD } from "./state.js";

/** @typedef {import("./scene.js").Position} Position */
/** @typedef {import("./state.js").Store} Store */

/** @type {Record<import("./state.js").Tool, string>} */
const TOOLS = {
  safe: "□ Mark safe",
  dead: "✕ Mark dead",
  region: "Study a region",
  outline: "Outline a part",
};

/**
 * @param {Store} store
 * @param {string[]} outline Two opposite corners.
 */
export function setOutline(store, outline) {
  // Undo is to take back both corners at once.
  store.amend({ corner: "" });
  reanalyse(store, { ...WHOLE_BOARD, outline });
}

/**
 * @param {Store} store
 * @param {Position} position
 * @param {string} point
 */
export function useTool(store, position, point) {
  const { state } = store;
  if (state.tool === "safe" || state.tool === "dead") {
    if (stoneAt(position, point) === "empty") return;
    reanalyse(store, withMarkToggled(state, position, state.tool, point));
  } else if (state.tool === "region") {
    const region = state.region === point ? "" : point;
    reanalyse(store, { ...WHOLE_BOARD, region });
  } else if (state.corner) {
    setOutline(store, [state.corner, point]);
  } else {
    store.amend({ corner: point });
  }
}

/**
 * @param {Store} store
 * @param {() => Position | undefined} current The position, unless it is still to come.
 */
export function toolsCard(store, current) {
  const clear = button("Clear the marks", () => {
    const position = current();
    if (position) reanalyse(store, withoutMarks(store.state, position));
  });
  const widen = button("Whole board", () => reanalyse(store, WHOLE_BOARD));
  store.watch(
    ({ region, outline, corner }) => !region && !corner && outline.length === 0,
    (isWhole) => (widen.disabled = isWhole),
  );

  const tools = choiceControl(
    store,
    "A press on the board will",
    TOOLS,
    ({ tool }) => tool,
    (tool) => store.change({ tool, corner: "" }),
  );
  const strictness = checkControl(
    store,
    "Assume nothing",
    ({ strict }) => strict,
    (strict) => reanalyse(store, { strict }),
  );

  /** @param {Position} position */
  function show({ safe, dead }) {
    clear.disabled = safe.length === 0 && dead.length === 0;
  }

  return {
    element: card("", tools, box("row", clear, widen, strictness)),
    show,
  };
}

// Explore: a sum of positions, its solution, and play from it.

import { checkControl } from "../controls.js";
import { box, button, fill } from "../dom.js";
import { card } from "../reports.js";
import { loadsRuleFile, ruleEditor } from "../rule-editor.js";
import { lineCard } from "./line.js";
import { PartCard } from "./part.js";
import { RulesetList } from "./rulesets.js";
import { solutionPane } from "./solution.js";
import { expression, gameOf, newPart, SHAPE, UNPLAYED } from "./state.js";

/** @typedef {import("./state.js").ExploreStore} ExploreStore */

const ADDED_PART = "nim(2)";

/**
 * A card for each part. The cards last from one state to the next, with their editors.
 * @param {ExploreStore} store
 */
function partCards(store) {
  /** @type {PartCard[]} */
  const cards = [];
  const holder = box("stack");
  const rulesets = new RulesetList(update);

  function update() {
    const count = store.state.parts.length;
    for (const spare of cards.splice(count)) spare.remove();
    while (cards.length < count) {
      const added = new PartCard(store, cards.length, rulesets);
      cards.push(added);
      holder.append(added.element);
    }
    for (const each of cards) each.update();
  }

  /** Asks again for whatever the engine has failed to answer. */
  function resume() {
    rulesets.load();
    for (const each of cards) each.resume();
  }

  store.watch(({ parts, rules }) => ({ parts, rules }), update);
  rulesets.load();
  return { element: box("stack", holder, rulesets.status), resume };
}

/** @param {ExploreStore} store */
function sumControls(store) {
  function addPart() {
    const parts = [...store.state.parts, newPart(ADDED_PART)];
    store.change({ parts, ...UNPLAYED });
  }
  return box(
    "row",
    button("+ Add a part", addPart),
    checkControl(
      store,
      "Last move loses",
      (state) => state.misere,
      (misere) => store.change({ misere, ...UNPLAYED }),
    ),
  );
}

/**
 * @param {HTMLElement} main
 * @param {ExploreStore} store
 */
function mount(main, store) {
  // The moves of a link belong to its own game, and not to what the user then makes of that.
  store.watch(
    ({ line, playedIn }) => line.length > 0 && playedIn === "",
    (lacksGame) => lacksGame && store.amend({ playedIn: gameOf(store.state) }),
  );

  const parts = partCards(store);
  const rules = ruleEditor(store);
  const rulesCard = card("", rules.element);
  store.watch(
    (state) => loadsRuleFile(expression(state)),
    (isUsed) => rulesCard.toggleAttribute("hidden", !isUsed),
  );
  const solution = solutionPane(store, {
    onAnswer() {
      rules.markFault(undefined);
      parts.resume();
    },
    onFailure: (failure) => rules.markFault(failure),
  });
  fill(
    main,
    box("stack", parts.element, rulesCard, sumControls(store)),
    box("stack", lineCard(store), solution),
  );
}

export const explore = { title: "Explore", ...SHAPE, mount };

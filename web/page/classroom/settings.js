// The card in which a game is set up.

import { choiceControl, textControl } from "../controls.js";
import { box, h } from "../dom.js";
import { afterRestart } from "./state.js";

/** @typedef {import("./state.js").State} State */

const GAMES = { piles: "Piles", target: "A target" };
const ENDINGS = { wins: "wins", loses: "loses" };
const OPPONENTS = { computer: "The computer", friend: "A friend" };
const STARTERS = { left: "I do", right: "The computer" };

/** @param {import("./state.js").Store} store */
export function settingsCard(store) {
  /**
   * Other players begin a new game, with the same table to fill in.
   * @param {Partial<State>} change
   */
  function changePlayers(change) {
    store.change({ ...change, ...afterRestart(store.state) });
  }

  /**
   * Other rules have another table, and "Change one rule" starts from them.
   * @param {Partial<State>} change
   */
  function changeRules(change) {
    const isNew = Object.entries(change).some(
      ([key, value]) => store.state[/** @type {keyof State} */ (key)] !== value,
    );
    if (!isNew) return;
    changePlayers({
      ...change,
      guesses: "",
      showing: "guesses",
      newTakes: "",
      newSize: "",
    });
  }

  const piles = textControl(
    store,
    "Counters in each pile, like 14 or 3, 4, 5",
    (state) => state.piles,
    (piles) => changeRules({ piles }),
  );
  const target = textControl(
    store,
    "The target",
    (state) => state.target,
    (target) => changeRules({ target }),
    { inputmode: "numeric" },
  );
  const starter = choiceControl(
    store,
    "Who starts",
    STARTERS,
    (state) => state.first,
    (first) => changePlayers({ first }),
  );
  store.watch(
    ({ game, opponent }) => ({ game, opponent }),
    ({ game, opponent }) => {
      piles.hidden = game !== "piles";
      target.hidden = game !== "target";
      starter.hidden = opponent === "friend";
    },
  );

  return box(
    "card settings",
    h("h2", {}, "The game"),
    choiceControl(
      store,
      "Play with",
      GAMES,
      (state) => state.game,
      (game) => changeRules({ game }),
    ),
    piles,
    target,
    textControl(
      store,
      "Allowed moves, like 1, 2, 3 or any number",
      (state) => state.takes,
      (takes) => changeRules({ takes }),
    ),
    choiceControl(
      store,
      "The last move",
      ENDINGS,
      (state) => state.ending,
      (ending) => changeRules({ ending }),
    ),
    choiceControl(
      store,
      "Against",
      OPPONENTS,
      (state) => state.opponent,
      (opponent) => changePlayers({ opponent }),
    ),
    starter,
  );
}

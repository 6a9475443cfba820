// Classroom: counters on a table, with hints, the table and the reasons kept back until they are
// asked for.

import { box, fill } from "../dom.js";
import { panels } from "./panels.js";
import { playCards } from "./play.js";
import { settingsCard } from "./settings.js";
import { shape } from "./state.js";

/**
 * @param {HTMLElement} main
 * @param {import("./state.js").Store} store
 */
function mount(main, store) {
  const { game, history } = playCards(store);
  store.watch(
    (state) => state.projector,
    (projector) => main.classList.toggle("projector", projector),
  );
  fill(
    main,
    settingsCard(store),
    box("stack playing", ...game, ...panels(store)),
    history,
  );
}

export const classroom = { title: "Classroom", ...shape, mount };

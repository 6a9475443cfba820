// The one state of a view. Controls change it, and what is on the page follows from it.

/** How many changes can be undone. */
const LONGEST_PAST = 200;
/** Changes of one gesture that are no further apart than this make one step. */
const GESTURE_MILLISECONDS = 1500;

/**
 * Whether two values of JSON are the same, in whatever order their keys were written.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function isSame(one, other) {
  if (Object.is(one, other)) return true;
  const areObjects = [one, other].every(
    (value) => typeof value === "object" && value !== null,
  );
  if (!areObjects) return one === other;
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  const keys = Object.keys({ ...one, ...other });
  return keys.every((key) => isSame(one[key], other[key]));
}

/**
 * A state is plain JSON, and is never changed in place.
 * @template {object} State
 */
export class Store {
  #state;
  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {(() => void)[]} */
  #cleanups = [];
  #lastGesture = { name: "", time: 0 };
  #keep;

  /**
   * @param {State} state
   * @param {(isStep: boolean) => void} keep Saves the state, after each change from the page.
   */
  constructor(state, keep) {
    this.#state = state;
    this.#keep = keep;
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#state;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Makes a step, which Undo and the browser's Back take back. If nothing differs, it does nothing.
   * @param {Partial<State>} fields
   * @param {string} gesture A run of changes under one name, as from a slider, is one step.
   */
  change(fields, gesture = "") {
    const next = { ...this.#state, ...fields };
    if (isSame(next, this.#state)) return;
    const time = performance.now();
    const goesOn =
      gesture !== "" &&
      gesture === this.#lastGesture.name &&
      time - this.#lastGesture.time < GESTURE_MILLISECONDS;
    if (!goesOn) this.#remember();
    this.#lastGesture = { name: gesture, time };
    this.#become(next, !goesOn);
  }

  /**
   * Changes the state without making a step, for what the user would not want to undo by itself.
   * @param {Partial<State>} fields
   */
  amend(fields) {
    const next = { ...this.#state, ...fields };
    if (!isSame(next, this.#state)) this.#become(next, false);
  }

  /**
   * Takes a field that has been changed elsewhere. That is no step here, so the steps that left the
   * field alone get the new value too.
   * @template {keyof State} Key
   * @param {Key} key
   * @param {State[Key]} value
   */
  inherit(key, value) {
    const old = this.#state[key];
    /** @param {State} state */
    const updated = (state) =>
      isSame(state[key], old) ? { ...state, [key]: value } : state;
    this.#past = this.#past.map(updated);
    this.#future = this.#future.map(updated);
    this.#state = updated(this.#state);
  }

  undo() {
    const earlier = this.#shift(this.#past, this.#future);
    if (earlier) this.#become(earlier, true);
  }

  redo() {
    const later = this.#shift(this.#future, this.#past);
    if (later) this.#become(later, true);
  }

  /**
   * Takes a state that the browser has brought: by Back, Forward or a link.
   * @param {State} state
   */
  restore(state) {
    if (isSame(state, this.#state)) return;
    if (isSame(state, this.#past.at(-1))) {
      this.#shift(this.#past, this.#future);
    } else if (isSame(state, this.#future.at(-1))) {
      this.#shift(this.#future, this.#past);
    } else {
      this.#remember();
    }
    this.#become(state, false);
  }

  /**
   * Calls `draw` now, and whenever what `select` picks from the state has changed.
   * @template Part
   * @param {(state: Readonly<State>) => Part} select It gives plain JSON.
   * @param {(part: Part) => unknown} draw
   */
  watch(select, draw) {
    let drawn = select(this.#state);
    this.#watchers.push(() => {
      const part = select(this.#state);
      if (isSame(part, drawn)) return;
      drawn = part;
      draw(part);
    });
    draw(drawn);
  }

  /**
   * Calls `cleanUp` when the view is left.
   * @param {() => void} cleanUp
   */
  whenLeft(cleanUp) {
    this.#cleanups.push(cleanUp);
  }

  /** Forgets the watchers, when the view is left. */
  unwatch() {
    this.#watchers = [];
    for (const cleanUp of this.#cleanups.splice(0)) cleanUp();
  }

  #remember() {
    this.#past = [...this.#past, this.#state].slice(-LONGEST_PAST);
    this.#future = [];
    this.#lastGesture.name = "";
  }

  /**
   * Takes the nearest state from one stack, and puts the present one on the other.
   * @param {State[]} from
   * @param {State[]} to
   */
  #shift(from, to) {
    const nearest = from.pop();
    if (nearest) to.push(this.#state);
    this.#lastGesture.name = "";
    return nearest;
  }

  /**
   * @param {State} state
   * @param {boolean} isStep
   */
  #become(state, isStep) {
    this.#state = state;
    this.#keep(isStep);
    for (const watcher of this.#watchers) watcher();
  }
}

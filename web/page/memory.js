// Where states are kept: in the browser's history for Back and a reload, in the address for a
// link, and in the tab's storage for the views that are not open.

import { plainLink, writeLink } from "./link.js";

/** @typedef {{name: string, state: object}} Entry */

/**
 * Browsers refuse to write the history more than some 100 times in 10 seconds. So after a burst,
 * as from a slider, a change that is not a step is written only after a pause.
 */
const BURST = { writes: 20, milliseconds: 10_000 };
const PAUSE_MILLISECONDS = 250;

/** @type {{entry: Entry, timer: number} | undefined} */
let pending;
/** Counts the writes, so that a link which took long to pack does not replace a later one. */
let writes = 0;
/** @type {number[]} */
let timesOfWrites = [];

/**
 * @param {"pushState" | "replaceState"} method
 * @param {Entry} entry
 */
async function write(method, entry) {
  const { name, state } = entry;
  const plain = plainLink(name, state);
  const thisWrite = ++writes;
  timesOfWrites = [...timesOfWrites, performance.now()].slice(-BURST.writes);
  try {
    history[method](entry, "", plain ?? `#${name}`);
    sessionStorage.setItem(`upstar ${name}`, JSON.stringify(state));
  } catch {
    // Storage may be full or forbidden. The view works on without it.
  }
  if (plain) return;
  const { link } = await writeLink(name, state);
  if (thisWrite === writes) history.replaceState(entry, "", link);
}

/** Writes the change that is waiting, if there is one. */
export function flush() {
  if (!pending) return;
  const { entry } = pending;
  abandon();
  write("replaceState", entry);
}

/** Drops what was meant for an entry of the history that the browser has left. */
export function abandon() {
  clearTimeout(pending?.timer);
  pending = undefined;
  writes += 1;
}

/**
 * Keeps a state as a new entry of the history.
 * @param {Entry} entry
 */
export function keepStep(entry) {
  flush();
  write("pushState", entry);
}

/**
 * Keeps a state in place of the present entry.
 * @param {Entry} entry
 */
export function keepInPlace(entry) {
  const isBurst =
    timesOfWrites.length === BURST.writes &&
    performance.now() - timesOfWrites[0] < BURST.milliseconds;
  if (pending) {
    pending.entry = entry;
  } else if (isBurst) {
    pending = { entry, timer: window.setTimeout(flush, PAUSE_MILLISECONDS) };
  } else {
    write("replaceState", entry);
  }
}

/**
 * The state in which this tab last had a view, if any.
 * @param {string} name
 * @returns {unknown}
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`upstar ${name}`) ?? "null");
  } catch {
    return null;
  }
}

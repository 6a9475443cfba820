// Where states are kept: in the browser's history for Back and a reload, in the address for a
// link, and in the tab's storage for the views that are not open.

import { plainLink, writeLink } from "./link.js";

/** @typedef {{name: string, state: object}} Entry */
/** @typedef {"pushState" | "replaceState"} Method */

/**
 * Browsers refuse to write the history more than some 100 times in 10 seconds. So after a burst of
 * writes, as from a slider, a change waits for a pause. After a flood, as from a key that is held
 * down, so does a step: it then has no entry of its own, though Undo still takes it back.
 */
const RECENT_MILLISECONDS = 10_000;
const BURST = 20;
const FLOOD = 50;
const PAUSE_MILLISECONDS = 500;

/** @type {{entry: Entry, timer: number} | undefined} */
let pending;
/** Counts the entries, so that a link which took long to pack does not replace a later one. */
let entries = 0;
/** @type {number[]} */
let timesOfWrites = [];

function recentWrites() {
  const since = performance.now() - RECENT_MILLISECONDS;
  timesOfWrites = timesOfWrites.filter((time) => time > since);
  return timesOfWrites.length;
}

/**
 * Keeps some JSON for as long as this tab lasts.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    // If there is no room for the new value, the old one must not pass for it.
    sessionStorage.removeItem(`upstar ${name}`);
    sessionStorage.setItem(`upstar ${name}`, JSON.stringify(value));
  } catch {
    // Storage may be full or forbidden. The page works on without it.
  }
}

/**
 * What this tab has kept under a name, such as the state in which it last had a view; or null.
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`upstar ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Method} method
 * @param {Entry} entry
 * @param {string} address
 */
function writeHistory(method, entry, address) {
  timesOfWrites.push(performance.now());
  try {
    history[method](entry, "", address);
  } catch {
    // The browser may refuse a state as too large. The page works on without it.
  }
}

/**
 * @param {Method} method
 * @param {Entry} entry
 */
async function write(method, entry) {
  const { name, state } = entry;
  const thisEntry = ++entries;
  const plain = plainLink(name, state);
  writeHistory(method, entry, plain ?? `#${name}`);
  remember(name, state);
  if (plain) return;
  const { link } = await writeLink(name, state);
  if (thisEntry === entries) writeHistory("replaceState", entry, link);
}

/** Takes the change that is waiting, if there is one. */
function takePending() {
  const entry = pending?.entry;
  clearTimeout(pending?.timer);
  pending = undefined;
  return entry;
}

/** Writes the change that is waiting, if there is one. */
export function flush() {
  const entry = takePending();
  if (entry) write("replaceState", entry);
}

/** Keeps out of the history whatever was meant for an entry that the browser has left. */
export function abandon() {
  const entry = takePending();
  if (entry) remember(entry.name, entry.state);
  entries += 1;
}

/**
 * Keeps a state as a new entry of the history.
 * @param {Entry} entry
 */
export function keepStep(entry) {
  const isSameView = history.state?.name === entry.name;
  if (isSameView && recentWrites() >= FLOOD) {
    keepInPlace(entry);
    return;
  }
  flush();
  write("pushState", entry);
}

/**
 * Keeps a state in place of the present entry.
 * @param {Entry} entry
 */
export function keepInPlace(entry) {
  if (pending) {
    pending.entry = entry;
  } else if (recentWrites() >= BURST) {
    pending = { entry, timer: window.setTimeout(flush, PAUSE_MILLISECONDS) };
  } else {
    write("replaceState", entry);
  }
}

// The four views, each with its store, and the buttons that all of them share.

import { classroom } from "./classroom/view.js";
import { notify, watchView } from "./dock.js";
import { fill, h } from "./dom.js";
import { explore } from "./explore/view.js";
import { go } from "./go/view.js";
import { Job } from "./job.js";
import { readLink, writeLink } from "./link.js";
import { abandon, flush, keepInPlace, keepStep, recall } from "./memory.js";
import { sequences } from "./sequences/view.js";
import { conformed } from "./shape.js";
import { Store } from "./store.js";

/**
 * A view is mounted once each time that it is opened. From then on it follows its store.
 * @typedef {import("./shape.js").Shape<any> & {
 *   title: string,
 *   mount: (main: HTMLElement, store: Store<any>) => void,
 * }} View
 */

const COPIED_MILLISECONDS = 1500;

/** @type {Record<string, View>} */
const VIEWS = { explore, classroom, go, sequences };

/** @param {string} id */
const headerButton = (id) =>
  /** @type {HTMLButtonElement} */ (document.getElementById(id));
const undoButton = headerButton("undo");
const redoButton = headerButton("redo");
const copyButton = headerButton("link");

/**
 * The stores of the views that have been open.
 * @type {Record<string, Store<any>>}
 */
const stores = {};
let openName = "";

/**
 * @param {string} name
 * @param {boolean} isStep
 */
function keep(name, isStep) {
  // A view that has been left may still hear from a timer.
  if (name !== openName) return;
  const { state, canUndo, canRedo } = stores[name];
  (isStep ? keepStep : keepInPlace)({ name, state });
  undoButton.disabled = !canUndo;
  redoButton.disabled = !canRedo;
}

function drawTabs() {
  const tabs = Object.entries(VIEWS).map(([name, { title }]) => {
    const attributes = {
      href: `#${name}`,
      "aria-current": name === openName ? "page" : undefined,
      onclick: flush,
    };
    return h("a", attributes, title);
  });
  fill(/** @type {Element} */ (document.querySelector("nav")), ...tabs);
}

/**
 * Brings a view's store to the given state. If there is none, the view is as it was left.
 * @param {string} name
 * @param {unknown} given
 */
function restore(name, given) {
  if (!stores[name]) {
    const state = conformed(given ?? recall(name), VIEWS[name]);
    stores[name] = new Store(state, (isStep) => keep(name, isStep));
  } else if (given) {
    stores[name].restore(conformed(given, VIEWS[name]));
  }
}

/** @param {string} name */
function mount(name) {
  for (const job of Job.running) job.cancel();
  stores[openName]?.unwatch();
  openName = name;
  drawTabs();
  document.title = `${VIEWS[name].title} · upstar`;

  const main = h("main", { class: name });
  document.querySelector("main")?.replaceWith(main);
  watchView(main);
  VIEWS[name].mount(main, stores[name]);
}

/** Shows what the browser's history holds here, or else what the address names. */
async function open() {
  abandon();
  const { hash } = location;
  const wanted = history.state ?? (await readLink(hash));
  if (hash !== location.hash) return;

  const name = Object.hasOwn(VIEWS, wanted.name) ? wanted.name : "explore";
  restore(name, wanted.state);
  if (name !== openName) mount(name);
  keep(name, false);
  if (wanted.fault) notify(wanted.fault);
}

async function copyLink() {
  const { link, isWhole } = await writeLink(openName, stores[openName].state);
  if (!isWhole) {
    notify("Nothing was copied: this is too large for a link. Send the file.");
    return;
  }
  const { href } = new URL(link, location.href);
  try {
    await navigator.clipboard.writeText(href);
    fill(copyButton, "Copied");
    setTimeout(() => fill(copyButton, "Copy link"), COPIED_MILLISECONDS);
  } catch {
    // A page that is not served securely has no clipboard.
    prompt("Copy this link:", href);
  }
}

undoButton.addEventListener("click", () => stores[openName].undo());
redoButton.addEventListener("click", () => stores[openName].redo());
copyButton.addEventListener("click", copyLink);
addEventListener("popstate", open);
addEventListener("pagehide", flush);
open();

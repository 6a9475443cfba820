// The header: a tab for each view, Undo and Redo, and the button that copies a link.

import { notify } from "./dock.js";
import { fill, h } from "./dom.js";
import { writeLink } from "./link.js";
import { flush } from "./memory.js";

/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {string} title
 * @property {() => object} state The state in which it would open its view now.
 * @property {() => void} open
 */

const COPIED_MILLISECONDS = 1500;

/** @param {string} id */
const headerButton = (id) =>
  /** @type {HTMLButtonElement} */ (document.getElementById(id));
const undoButton = headerButton("undo");
const redoButton = headerButton("redo");
const copyButton = headerButton("link");
const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));

/** @param {Tab} tab */
function tabLink({ name, title, state, open }) {
  /** A new tab of the browser has none of this one's memory, so the link carries the state. */
  async function aim() {
    const { link, isWhole } = await writeLink(name, state());
    anchor.href = isWhole ? link : `#${name}`;
  }

  /** @param {MouseEvent} event */
  function onclick(event) {
    const isForElsewhere =
      event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (isForElsewhere) return;
    event.preventDefault();
    open();
  }

  const attributes = {
    href: `#${name}`,
    "data-view": name,
    onclick,
    onpointerenter: aim,
    onpointerdown: aim,
    onfocus: aim,
  };
  const anchor = h("a", attributes, title);
  return anchor;
}

/** @param {Tab[]} tabs */
export function drawTabs(tabs) {
  fill(nav, ...tabs.map(tabLink));
}

let copiedTimer = 0;

/**
 * @param {string} name
 * @param {object} state
 */
async function copyLink(name, state) {
  clearTimeout(copiedTimer);
  const reset = () => fill(copyButton, "Copy link");
  reset();
  const { link, isWhole } = await writeLink(name, state);
  if (!isWhole) {
    notify("Nothing was copied: this is too large for a link. Send the file.");
    return;
  }
  try {
    await navigator.clipboard.writeText(new URL(link, location.href).href);
  } catch {
    // A page that is not served securely has no clipboard.
    flush();
    notify("The browser refused to copy. The link is in its address bar.");
    return;
  }
  fill(copyButton, "Copied");
  copiedTimer = window.setTimeout(reset, COPIED_MILLISECONDS);
}

/**
 * Makes the header that of the open view.
 * @param {string} name
 * @param {import("./store.js").Store<object>} store
 */
export function updateHeader(name, store) {
  for (const anchor of nav.querySelectorAll("a")) {
    if (anchor.dataset.view === name) {
      anchor.setAttribute("aria-current", "page");
    } else {
      anchor.removeAttribute("aria-current");
    }
  }
  undoButton.disabled = !store.canUndo;
  undoButton.onclick = () => store.undo();
  redoButton.disabled = !store.canRedo;
  redoButton.onclick = () => store.redo();
  copyButton.onclick = () => copyLink(name, store.state);
}

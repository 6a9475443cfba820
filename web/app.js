// The four views, and the link that holds a view's state.

import { classroom } from "./classroom.js";
import { fill, h } from "./dom.js";
import { explore } from "./explore.js";
import { go } from "./go.js";
import { Job } from "./job.js";
import { readLink, readState, writeLink } from "./link.js";
import { sequences } from "./sequences.js";

/**
 * @typedef {object} View
 * @property {string} title
 * @property {object} start Its state at first, which also gives the type of each field.
 * @property {Record<string, unknown>} items An example of an item of each list in the state.
 * @property {(main: HTMLElement, state: any, link: Link) => void} mount
 */

/**
 * Keeps the address of the page up to date with a view's state.
 * @typedef {object} Link
 * @property {() => void} save
 * @property {() => void} saveAsStep The same, so that the browser's Back button undoes it.
 */

const COPIED_MILLISECONDS = 1500;

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ explore, classroom, go, sequences }));

/**
 * The link to each view as it was left.
 * @type {Map<string, string>}
 */
const links = new Map();

/** @param {string} current */
function drawTabs(current) {
  const tabs = [...VIEWS].map(([name, { title }]) => {
    const attributes = {
      href: links.get(name) ?? `#${name}`,
      "aria-current": name === current ? "page" : undefined,
    };
    return h("a", attributes, title);
  });
  fill(/** @type {Element} */ (document.querySelector("nav")), ...tabs);
}

/** Shows the view that the address names. */
function openView() {
  const wanted = readLink(location.hash);
  const name = VIEWS.has(wanted.name) ? wanted.name : "explore";
  const view = /** @type {View} */ (VIEWS.get(name));
  const state = readState(wanted.state, view.start, view.items);
  const main = h("main", { class: name });

  /** @param {"pushState" | "replaceState"} method */
  function record(method) {
    // A view that has been left may still hear from a timer.
    if (!main.isConnected) return;
    const link = writeLink(name, state);
    links.set(name, link);
    document.querySelector("nav [aria-current]")?.setAttribute("href", link);
    history[method](null, "", link);
  }

  for (const job of Job.running) job.cancel();
  drawTabs(name);
  document.querySelector("main")?.replaceWith(main);
  document.title = `${view.title} · upstar`;
  view.mount(main, state, {
    save: () => record("replaceState"),
    saveAsStep: () => record("pushState"),
  });
}

const copyButton = /** @type {HTMLElement} */ (document.getElementById("link"));

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    fill(copyButton, "Copied");
    setTimeout(() => fill(copyButton, "Copy link"), COPIED_MILLISECONDS);
  } catch {
    // A page that is not served securely has no clipboard.
    prompt("Copy this link:", location.href);
  }
}

copyButton.addEventListener("click", copyLink);
addEventListener("hashchange", openView);
openView();

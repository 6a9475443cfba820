// The four views, and the link that holds a view's state.

import { classroom } from "./classroom.js";
import { fill, h } from "./dom.js";
import { Job } from "./engine.js";
import { explore } from "./explore.js";
import { go } from "./go.js";
import { sequences } from "./sequences.js";

/**
 * `items` has an example of an item of each list in the state.
 * @typedef {{title: string, start: object, items: Record<string, unknown>, mount: (main: HTMLElement, state: any, save: (isStep?: boolean) => void) => void}} View
 */

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ explore, classroom, go, sequences }));
/** The link to each view as it was left. @type {Map<string, string>} */
const links = new Map();

/**
 * A link may hold anything. What does not have the type of the example gives way to it.
 * @param {any} value @param {any} example @param {Record<string, unknown>} items @returns {any}
 */
function conform(value, example, items, key = "") {
  if (Array.isArray(example))
    return Array.isArray(value)
      ? value.slice(0, 1000).map((item) => conform(item, items[key], items))
      : structuredClone(example);
  if (typeof example !== "object")
    return typeof value === typeof example ? value : example;
  return Object.fromEntries(
    Object.entries(example).map(([key, inner]) => [
      key,
      conform(value?.[key], inner, items, key),
    ]),
  );
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(decodeURIComponent(text));
  } catch {
    return {};
  }
}

function open() {
  const [wanted, ...rest] = location.hash.slice(1).split("=");
  const name = VIEWS.has(wanted) ? wanted : "explore";
  const view = /** @type {View} */ (VIEWS.get(name));
  const state = conform(parsed(rest.join("=")), view.start, view.items);
  const tab = (/** @type {[string, View]} */ [other, { title }]) =>
    h(
      "a",
      {
        href: links.get(other) ?? `#${other}`,
        "aria-current": other === name ? "page" : undefined,
      },
      title,
    );
  const main = h("main", { class: name });
  // The browser's Back button undoes a step.
  const save = (isStep = false) => {
    if (!main.isConnected) return;
    const link = `#${name}=${encodeURIComponent(JSON.stringify(state))}`;
    links.set(name, link);
    document.querySelector("nav [aria-current]")?.setAttribute("href", link);
    history[isStep ? "pushState" : "replaceState"](null, "", link);
  };
  Job.running.forEach((job) => job.cancel());
  fill(
    /** @type {Element} */ (document.querySelector("nav")),
    ...[...VIEWS].map(tab),
  );
  document.querySelector("main")?.replaceWith(main);
  document.title = `${view.title} · upstar`;
  view.mount(main, state, save);
}

const copier = /** @type {HTMLElement} */ (document.getElementById("link"));
copier.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    fill(copier, "Copied");
    setTimeout(() => fill(copier, "Copy link"), 1500);
  } catch {
    prompt("Copy this link:", location.href);
  }
});
addEventListener("hashchange", open);
open();

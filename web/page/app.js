// The four views, each with its store; which of them is open; and the rule file that two share.

import { classroom } from "./classroom/view.js";
import { notify, watchView } from "./dock.js";
import { h } from "./dom.js";
import { explore } from "./explore/view.js";
import { go } from "./go/view.js";
import { drawTabs, updateHeader } from "./header.js";
import { Job } from "./job.js";
import { readLink } from "./link.js";
import {
  abandon,
  flush,
  keepInPlace,
  keepStep,
  recall,
  remember,
} from "./memory.js";
import { RULE_FILE, SAMPLE_RULES } from "./rule-editor.js";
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

/** @type {Record<string, View>} */
const VIEWS = { explore, classroom, go, sequences };
const FIRST_VIEW = "explore";
/** The views whose field `rules` is the rule file. */
const WITH_RULE_FILE = ["explore", "sequences"];

/**
 * The stores of the views that have been open.
 * @type {Record<string, Store<any>>}
 */
const stores = {};
let openName = "";
/** While the browser's entry is being read, the view that is still open must not write over it. */
let isNavigating = false;
/** Counts the navigations, so that a link which took long to unpack gives way to a later one. */
let navigations = 0;

/** The rule file, as the view that had it last left it. */
let ruleFile = conformed(recall(RULE_FILE), { start: SAMPLE_RULES });

/** @param {string} rules */
function shareRuleFile(rules) {
  if (rules === ruleFile) return;
  ruleFile = rules;
  remember(RULE_FILE, rules);
}

/**
 * @param {string} name
 * @param {boolean} isStep
 */
function keep(name, isStep) {
  // A view that has been left may still hear from a timer.
  if (name !== openName || isNavigating) return;
  const { state } = stores[name];
  (isStep ? keepStep : keepInPlace)({ name, state });
  if (WITH_RULE_FILE.includes(name)) shareRuleFile(state.rules);
  updateHeader(name, stores[name]);
}

/**
 * The state in which a view opens: the given one, or else as it was left. It has the shared rule
 * file, unless the given state brings its own.
 * @param {string} name
 * @param {object} [given]
 */
function stateFor(name, given) {
  const shared = WITH_RULE_FILE.includes(name) ? { rules: ruleFile } : {};
  const left = stores[name]?.state ?? recall(name);
  const wanted = given ? { ...shared, ...given } : { ...left, ...shared };
  return conformed(wanted, VIEWS[name]);
}

/**
 * Brings a view's store to the state in which it opens. What a link replaces, Undo brings back.
 * @param {string} name
 * @param {object} [given]
 */
function restore(name, given) {
  const state = stateFor(name, given);
  const left = stores[name]?.state ?? recall(name);
  const earlier = left ? conformed(left, VIEWS[name]) : state;
  stores[name] ??= new Store(earlier, (isStep) => keep(name, isStep));
  const hasSomethingToLose = left || ruleFile !== SAMPLE_RULES;
  if (WITH_RULE_FILE.includes(name) && hasSomethingToLose) {
    stores[name].inherit("rules", ruleFile);
  }
  stores[name].restore(state);
}

/** Ends the open view's work. */
function leave() {
  stores[openName]?.unwatch();
  for (const job of Job.running) job.cancel();
}

/** @param {string} name */
function mount(name) {
  document.title = `${VIEWS[name].title} · upstar`;
  const main = h("main", { class: name });
  document.querySelector("main")?.replaceWith(main);
  watchView(main);
  VIEWS[name].mount(main, stores[name]);
}

/**
 * Opens a view, in the given state or else as it was left.
 * @param {string} name
 * @param {object | undefined} given
 * @param {{isStep: boolean}} options Whether it needs a new entry in the browser's history.
 */
function show(name, given, { isStep }) {
  const isAnotherView = name !== openName;
  if (isAnotherView) leave();
  restore(name, given);
  openName = name;
  keep(name, isStep);
  if (isAnotherView) mount(name);
}

/** Shows what the browser's history holds here, or else what the address names. */
async function followBrowser() {
  abandon();
  const navigation = ++navigations;
  isNavigating = true;
  const wanted = history.state ?? (await readLink(location.hash));
  if (navigation !== navigations) return;
  isNavigating = false;

  if (Object.hasOwn(VIEWS, wanted.name)) {
    show(wanted.name, wanted.state, { isStep: false });
  } else {
    show(FIRST_VIEW, undefined, { isStep: false });
  }
  if (wanted.fault) notify(wanted.fault);
}

/** @param {string} name */
function openTab(name) {
  if (name === openName || isNavigating) return;
  show(name, undefined, { isStep: true });
}

drawTabs(
  Object.entries(VIEWS).map(([name, { title }]) => ({
    name,
    title,
    state: () => stateFor(name),
    open: () => openTab(name),
  })),
);
// Back takes back a change, and should move the page no more than Undo does.
history.scrollRestoration = "manual";
addEventListener("popstate", followBrowser);
addEventListener("pagehide", flush);
followBrowser();

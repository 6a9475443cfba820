// The strip at the foot of the window. It holds progress and notices, and repeats an error or a
// verdict that is out of sight.

import { box, button, h } from "./dom.js";

/** What is repeated, the most urgent first. */
const ECHOED = [".error strong", ".notice span", ".verdict"];
/** An element is in sight if so much of its top is. */
const FIRST_LINE_PIXELS = 24;

export const dock = /** @type {HTMLElement} */ (
  document.getElementById("dock")
);

/** @type {Element | undefined} */
let original;
const echo = button("", () => original?.scrollIntoView({ block: "center" }), {
  class: "echo",
  title: "Scroll to it",
  // The original is there for a screen reader.
  "aria-hidden": true,
  tabindex: -1,
});

/** @param {Element} element */
function isCurrent(element) {
  const isDisplayed = element.getClientRects().length > 0;
  return isDisplayed && !element.closest(".stale");
}

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return (
    bottom > 0 && top + Math.min(bottom - top, FIRST_LINE_PIXELS) < innerHeight
  );
}

function updateEcho() {
  original = ECHOED.flatMap((selector) => [
    ...document.querySelectorAll(`main ${selector}`),
  ]).find(isCurrent);
  if (!original || isInSight(original)) {
    echo.remove();
    return;
  }
  const arrow = original.getBoundingClientRect().top < 0 ? "↑" : "↓";
  const text = `${arrow} ${original.textContent}`;
  if (echo.textContent !== text) echo.textContent = text;
  echo.classList.toggle("fault", original.closest(".error") !== null);
  if (!echo.isConnected) dock.prepend(echo);
}

/**
 * Keeps the page at least as long as the part that is scrolled past or in the window. Otherwise it
 * would jump whenever an answer is cleared away for the next.
 */
function holdScroll() {
  const reach = Math.min(
    scrollY + innerHeight,
    document.documentElement.scrollHeight,
  );
  document.body.style.minHeight = scrollY > 0 ? `${Math.floor(reach)}px` : "";
}

/**
 * Watches a view that has just been put on the page.
 * @param {HTMLElement} main
 */
export function watchView(main) {
  changes.disconnect();
  changes.observe(main, {
    childList: true,
    subtree: true,
    attributeFilter: ["class", "hidden"],
  });
  for (const notice of dock.querySelectorAll(".notice")) notice.remove();
  scrollTo(0, 0);
  holdScroll();
}

/**
 * Shows a message until it is dismissed or the view is left.
 * @param {string} text
 */
export function notify(text) {
  const words = h("span", { class: "grow" }, text);
  const notice = box(
    "working notice",
    words,
    button("OK", () => notice.remove()),
  );
  for (const old of dock.querySelectorAll(".notice")) old.remove();
  dock.append(notice);
}

const changes = new MutationObserver(updateEcho);
addEventListener("resize", updateEcho);
addEventListener("scroll", () => {
  holdScroll();
  updateEcho();
});

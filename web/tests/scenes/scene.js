import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";

import { browser, engine } from "../support.js";

const DOUBLE_TAP_MILLISECONDS = 500;

export let site;
let chromium;
before(async () => {
  [site, chromium] = await Promise.all([engine(), browser()]);
});
after(() => Promise.all([site.stop(), chromium.close()]));

export const TABLET = {
  viewport: { width: 820, height: 1180 },
  hasTouch: true,
  isMobile: true,
};
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
};

/** A list that gains each error in a page, each dialog, and each request to anywhere else. */
function watchForFaults(page) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => {
    const url = request.url();
    const isOwn = /^(data|blob|about):/.test(url) || url.startsWith(site.url);
    if (!isOwn) faults.push(url);
  });
  return faults;
}

/** What a user does on a page. Each action waits until it is possible. */
function userOf(page) {
  async function press(name, within = page) {
    const exact = typeof name === "string";
    await within.getByRole("button", { name, exact }).first().click();
  }

  /** Presses a move, after a pause that tells it from the second half of a double tap. */
  async function play(name, within = page) {
    await page.waitForTimeout(DOUBLE_TAP_MILLISECONDS);
    await press(name, within);
  }

  async function type(label, text) {
    const box = page.getByRole("textbox", { name: label });
    await box.fill(text);
    await box.blur();
  }

  async function see(text) {
    const matches = page.locator("main, #dock").getByText(text);
    await matches.filter({ visible: true }).first().waitFor();
  }

  /** Waits for a figure of an answer that is up to date. */
  async function fact(name, text) {
    const figure = page.locator(`[aria-busy=false] [data-fact="${name}"]`);
    await figure.getByText(text, { exact: true }).waitFor();
  }

  /** The text of the file that a button downloads. */
  async function saved(name) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(name),
    ]);
    return readFile(await download.path(), "utf8");
  }

  return { press, play, type, see, fact, saved };
}

/** A test that opens a link in a new browser context. It also fails on any fault. */
export function scene(name, link, steps, options = {}) {
  test(name, async () => {
    const context = await chromium.newContext(options);
    const page = await context.newPage();
    page.setDefaultTimeout(30_000);
    const faults = watchForFaults(page);
    try {
      await page.goto(site.url + link);
      await steps(page, userOf(page));
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

export const link = (view, state) =>
  `#${view}=${encodeURIComponent(JSON.stringify(state))}`;
export const position = (text) => link("explore", { parts: [{ text }] });

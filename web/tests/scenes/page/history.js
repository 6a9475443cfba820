// Undo and Redo, Back and Forward, a reload and a change of view.

import assert from "node:assert/strict";

import { link, scene, site } from "../scene.js";
import {
  GAME,
  openView,
  period,
  redoButton,
  tab,
  textBox,
  undoButton,
  viewIsOpen,
} from "./user.js";

const historyLength = (page) => page.evaluate(() => history.length);

scene(
  "Undo and Redo restore the controls and the answer",
  "#sequences",
  async (page, { press, type, see }) => {
    await period(page, "12");
    assert.ok(await undoButton(page).isDisabled());
    await press("0.137");
    await type("Last heap", "40");
    await see("no period shows up to heap 40");

    await undoButton(page).click();
    await period(page, "34");
    assert.equal(await textBox(page, "Last heap").inputValue(), "");
    await undoButton(page).click();
    await period(page, "12");
    assert.equal(await textBox(page, GAME).inputValue(), "kayles");
    assert.ok(await undoButton(page).isDisabled());

    await redoButton(page).click();
    await period(page, "34");
    await press("lasker");
    assert.ok(await redoButton(page).isDisabled());
  },
);

scene(
  "Undo takes back typing that has not yet paused",
  "#sequences",
  async (page, { press }) => {
    await press("0.137");
    await textBox(page, GAME).fill("lasker");
    await undoButton(page).click();
    assert.equal(await textBox(page, GAME).inputValue(), "0.137");
    await redoButton(page).click();
    await period(page, "4");
  },
);

scene(
  "choosing what is chosen makes no step",
  "#sequences",
  async (page, { press }) => {
    await period(page, "12");
    const length = await historyLength(page);
    await press("kayles");
    await tab(page, "Sequences").click();
    assert.equal(await historyLength(page), length);
    assert.ok(await undoButton(page).isDisabled());
  },
);

scene(
  "Back and Forward go through changes and views",
  "#sequences",
  async (page, { press }) => {
    await press("0.137");
    await openView(page, "Go");
    await openView(page, "Sequences");
    await period(page, "34");
    await press("lasker");
    await period(page, "4");

    await page.goBack();
    await period(page, "34");
    assert.ok(await redoButton(page).isEnabled());
    await page.goBack();
    await viewIsOpen(page, "go");
    assert.equal(await tab(page, "Go").getAttribute("aria-current"), "page");
    await page.goBack();
    await period(page, "34");
    await page.goBack();
    await period(page, "12");
    await page.goForward();
    await period(page, "34");
    await page.goForward();
    await viewIsOpen(page, "go");
  },
);

scene(
  "a reload keeps the open view, the others, and the way back",
  "#sequences",
  async (page, { press }) => {
    await press("0.137");
    await page.reload();
    await period(page, "34");
    await page.goBack();
    await period(page, "12");
    await press("lasker");

    await openView(page, "Go");
    await page.reload();
    await viewIsOpen(page, "go");
    await openView(page, "Sequences");
    await period(page, "4");
  },
);

scene(
  "a link can be undone, even in a view that has not been open since a reload",
  link("sequences", { ruleset: "0.137" }),
  async (page) => {
    await openView(page, "Go");
    await page.reload();
    await viewIsOpen(page, "go");
    await page.goto(site.url + link("sequences", { ruleset: "lasker" }));
    await period(page, "4");
    await undoButton(page).click();
    await period(page, "34");
  },
);

scene(
  "after a flood of steps, the address has the last",
  "#sequences",
  async (page) => {
    await period(page, "12");
    // This is more than a browser lets a page write to its history.
    await page.evaluate(() => {
      const box = document.querySelector("input[inputmode=numeric]");
      for (let last = 1; last <= 300; last += 1) {
        box.value = String(last);
        box.dispatchEvent(new Event("input"));
        box.dispatchEvent(new Event("change"));
      }
    });
    await page.waitForURL(/%22300%22/);
    await undoButton(page).click();
    assert.equal(await textBox(page, "Last heap").inputValue(), "299");
  },
);

scene("the page works where storage is denied", "", async (page, { press }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  });
  await page.reload();
  await openView(page, "Sequences");
  await press("0.137");
  await openView(page, "Go");
  await openView(page, "Sequences");
  await period(page, "34");
  await page.reload();
  await period(page, "34");
});

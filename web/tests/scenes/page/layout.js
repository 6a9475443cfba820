// What must stay in sight, or stay still, on a small screen.

import assert from "node:assert/strict";

import { link, PHONE, scene, TABLET } from "../scene.js";
import { GAME, period, takingUpTo, textBox } from "./user.js";

/** With the rule editor open, a phone has no room for the answer. */
const WITH_EDITOR = { ruleset: "my.rules", rules: takingUpTo(6) };

const scrollOf = (page) => page.evaluate(() => scrollY);

async function isInWindow(page, element) {
  const { x, y, width, height } = await element.boundingBox();
  const window = page.viewportSize();
  const fitsAcross = x >= 0 && x + width <= window.width;
  return fitsAcross && y >= 0 && y + height <= window.height;
}

/** Waits for some words in the dock, and checks that they can be seen. */
async function docked(page, text) {
  const words = page.locator("#dock").getByText(text);
  await words.waitFor();
  assert.ok(await isInWindow(page, words), text);
  return words;
}

scene(
  "on a phone, the verdict, errors and progress are in sight",
  link("sequences", WITH_EDITOR),
  async (page, { type }) => {
    await period(page, "7");
    const verdict = page.locator(".verdict");
    assert.ok(!(await isInWindow(page, verdict)));
    const echo = await docked(page, "Proved for every heap");
    await echo.tap();
    await echo.waitFor({ state: "detached" });
    assert.ok(await isInWindow(page, verdict));

    await page.evaluate(() => scrollTo(0, 0));
    await type("Last heap", "many");
    await docked(page, "must be a whole number");

    await type(GAME, "cram(n, n)");
    await type("Last heap", "11");
    await docked(page, "Working");
    await docked(page, "Cancel");
  },
  PHONE,
);

scene(
  "on a tablet, the page stays still while answers come and go",
  "#sequences",
  async (page, { see }) => {
    await period(page, "12");
    await page.evaluate(() => scrollTo(0, 90));
    await page.waitForFunction(() => document.body.style.minHeight);
    const example = page.getByRole("button", { name: "lasker" });
    const place = await example.boundingBox();
    assert.equal(await scrollOf(page), 90);

    // An error is far shorter than the answer that it replaces.
    await textBox(page, "Last heap").fill("many");
    await see("must be a whole number");
    assert.deepEqual(await example.boundingBox(), place);
    await page.goBack();
    await period(page, "12");
    await example.tap();
    await period(page, "4");
    assert.deepEqual(await example.boundingBox(), place);
  },
  TABLET,
);

scene(
  "the header fits a phone in two rows",
  "#sequences",
  async (page) => {
    await period(page, "12");
    for (const control of await page.locator("header :is(a, button)").all()) {
      assert.ok(await isInWindow(page, control), await control.textContent());
    }
    const title = await page.locator("h1").boundingBox();
    const copy = await page.locator("#link").boundingBox();
    assert.ok(copy.y < title.y + title.height);
  },
  PHONE,
);

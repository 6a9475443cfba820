// The rule editor, and the one rule file of Explore and Sequences.

import assert from "node:assert/strict";

import {
  openElsewhere,
  openView,
  period,
  RULES,
  takingUpTo,
  textBox,
  undoButton,
  viewIsOpen,
} from "./page/user.js";
import { link, position, scene, site } from "./scene.js";

const IN_EXPLORE = position('load("my.rules")(10)');
const inSequences = (rules) =>
  link("sequences", { ruleset: "my.rules", rules });

const faultyLines = (page) => page.locator(".cm-line.faulty");
const faultyNumber = (page) => page.locator(".cm-lineNumbers .faulty");

/** Waits until the address, which is what a link would carry, has this rule file. */
function addressHas(page, rules) {
  const field = encodeURIComponent(`"rules":${JSON.stringify(rules)}`);
  return page.waitForURL((url) => url.hash.includes(field));
}

scene(
  "the editor numbers its lines, and marks the one at fault",
  inSequences(takingUpTo(3)),
  async (page, { type, see }) => {
    await period(page, "4");
    const numbers = page.locator(".cm-lineNumbers .cm-gutterElement:visible");
    assert.deepEqual(await numbers.allTextContents(), ["1", "2", "3", "4"]);

    await type(RULES, `${takingUpTo(3)}\nmove snatch 5\n`);
    await faultyNumber(page).getByText("5").waitFor();
    assert.equal(await faultyLines(page).textContent(), "move snatch 5");
    const editor = textBox(page, RULES);
    assert.equal(await editor.getAttribute("aria-invalid"), "true");

    const failsInPlay = "move take 1 if 5 div (n - 3) > 0";
    await type(RULES, takingUpTo(3) + failsInPlay);
    await see("divides by zero");
    assert.equal(await faultyLines(page).textContent(), failsInPlay);

    await type("Heap game", 'load("my.rules")(oops)');
    await see("oops");
    assert.equal(await faultyLines(page).count(), 0);
    assert.equal(await editor.getAttribute("aria-invalid"), "false");
  },
);

scene(
  "a faulty line far down is brought into the editor's sight",
  inSequences(`${takingUpTo(3)}${"# A comment.\n".repeat(200)}oops\n`),
  async (page) => {
    await faultyNumber(page).getByText("204").waitFor();
    const line = await faultyLines(page).boundingBox();
    const frame = await page.locator(".cm-editor").boundingBox();
    assert.ok(line.y > frame.y && line.y < frame.y + frame.height);
    assert.equal(await page.evaluate(() => scrollY), 0);
  },
);

scene(
  "the editor takes typing, follows Undo and Back, and lets Tab out",
  inSequences(takingUpTo(3).replaceAll("\n", "\r\n")),
  async (page) => {
    await period(page, "4");
    assert.ok(await undoButton(page).isDisabled());
    const editor = textBox(page, RULES);
    await editor.focus();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText("move take 4");
    await period(page, "5");

    await page.keyboard.press("Tab");
    assert.equal(await page.locator(".cm-content:focus").count(), 0);
    await undoButton(page).click();
    await period(page, "4");
    assert.doesNotMatch(await editor.innerText(), /take 4/);
    await page.goBack();
    await period(page, "5");
    assert.match(await editor.innerText(), /take 4/);
  },
);

scene(
  "Explore and Sequences have one rule file, of which each link has a copy",
  IN_EXPLORE,
  async (page, { press, type }) => {
    await type(RULES, takingUpTo(5));
    await openView(page, "Sequences");
    await press("Rules of your own");
    await period(page, "6");
    await period(await openElsewhere(page, page.url()), "6");

    await type(RULES, takingUpTo(8));
    await openView(page, "Go");
    await page.reload();
    await openView(page, "Explore");
    await addressHas(page, takingUpTo(8));
  },
);

scene(
  "a link's rule file replaces the other view's only by a step",
  IN_EXPLORE,
  async (page, { type }) => {
    await type(RULES, takingUpTo(5));
    await page.goto(site.url + inSequences(takingUpTo(2)));
    await period(page, "3");
    await openView(page, "Explore");
    await addressHas(page, takingUpTo(2));
    await openView(page, "Sequences");
    await undoButton(page).click();
    await period(page, "6");
    await openView(page, "Explore");
    await addressHas(page, takingUpTo(5));
  },
);

scene(
  "a link that has no rule file leaves it alone",
  IN_EXPLORE,
  async (page, { type }) => {
    await type(RULES, takingUpTo(5));
    await page.goto(site.url + link("sequences", { ruleset: "0.137" }));
    await viewIsOpen(page, "sequences");
    await addressHas(page, takingUpTo(5));
  },
);

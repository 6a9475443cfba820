// Links that are plain, packed, too large or damaged.

import assert from "node:assert/strict";

import { link, scene, site } from "../scene.js";
import {
  GAME,
  noise,
  openElsewhere,
  openView,
  period,
  tab,
  takingUpTo,
  textBox,
  viewIsOpen,
} from "./user.js";

const WITH_CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const copyButton = (page) => page.locator("#link");
const ownGame = (comments) =>
  link("sequences", { ruleset: "my.rules", rules: takingUpTo(6) + comments });

async function copyLink(page) {
  await copyButton(page).click();
  await copyButton(page).getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

scene(
  "a copied link opens the same state elsewhere",
  "#sequences",
  async (page, { press }) => {
    await press("0.137");
    const url = await copyLink(page);
    assert.equal(url, page.url());
    await period(await openElsewhere(page, url), "34");
  },
  WITH_CLIPBOARD,
);

scene(
  "a long state is packed, and its link says so if it is cut off",
  ownGame("# ↑∗ is a comment.\n".repeat(500)),
  async (page, { see }) => {
    await period(page, "7");
    const url = await copyLink(page);
    assert.match(url, /#sequences=~[\w-]{1,500}$/);
    await page.waitForURL(url);
    await period(await openElsewhere(page, url), "7");

    await page.goto(url.slice(0, -12));
    await see("This link is cut off or damaged");
    await period(page, "7");
  },
  WITH_CLIPBOARD,
);

scene(
  "a state that is too large for a link is not said to be copied",
  ownGame(noise(70_000)),
  async (page, { press, see }) => {
    await page.waitForURL(/=too-large$/);
    await page.evaluate(() => navigator.clipboard.writeText("as it was"));
    await press("Copy link");
    await see("Nothing was copied");
    assert.equal(await copyButton(page).textContent(), "Copy link");
    const clipboard = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(clipboard, "as it was");

    await page.reload();
    assert.equal(await textBox(page, GAME).inputValue(), "my.rules");
    const other = await openElsewhere(page, page.url());
    await other.getByText("was too large for a link").waitFor();
  },
  WITH_CLIPBOARD,
);

scene(
  "nor is a state that packs well, but is too large to be unpacked",
  "#sequences",
  async (page, { press, see }) => {
    await period(page, "12");
    await page.evaluate(() => {
      const state = { rules: "#".repeat(5 << 20) };
      history.replaceState({ name: "sequences", state }, "");
    });
    await page.reload();
    await period(page, "12");
    await press("Copy link");
    await see("Nothing was copied");
  },
  WITH_CLIPBOARD,
);

scene(
  "without a clipboard, the link is in the address bar",
  "#sequences",
  async (page, { press, see }) => {
    await press("0.137");
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await press("Copy link");
    await see("The link is in its address bar");
    assert.equal(await copyButton(page).textContent(), "Copy link");
    await period(await openElsewhere(page, page.url()), "34");
  },
);

scene(
  "a damaged link says so, and leaves the view as it was",
  link("sequences", { ruleset: "0.137" }),
  async (page, { press, see }) => {
    for (const damaged of ["%7B%22rules", "%E0%A4%A", "~!", "~AAAA", "null"]) {
      await page.goto(`${site.url}#sequences=${damaged}`);
      await see("This link is cut off or damaged");
      await period(page, "34");
      await press("OK");
    }
  },
);

scene(
  "a field of the wrong type gives way to the start's",
  link("sequences", { ruleset: ["nim"], last: 5, rules: null, colour: "red" }),
  async (page) => {
    await period(page, "12");
    assert.doesNotMatch(page.url(), /colour/);
  },
);

scene(
  "a view's tab opens it in a new tab of the browser as it was left",
  link("sequences", { ruleset: "0.137" }),
  async (page) => {
    await openView(page, "Go");
    await tab(page, "Sequences").hover();
    const [other] = await Promise.all([
      page.context().waitForEvent("page"),
      tab(page, "Sequences").click({ modifiers: ["ControlOrMeta"] }),
    ]);
    await period(other, "34");
    await viewIsOpen(page, "go");
  },
);

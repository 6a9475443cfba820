// What all views share. Sequences stands for them, since it is the simplest.

import assert from "node:assert/strict";

import "./page/history.js";
import "./page/layout.js";
import "./page/links.js";
import "./page/requests.js";
import { link, PHONE, position, scene, site } from "./scene.js";

const HOSTILE =
  '<img src=x onerror="alert(1)"></textarea><script>alert(2)</script>';

scene(
  "text from links and records stays text",
  position(`"${HOSTILE.replaceAll('"', "")}"`),
  async (page, { see }) => {
    await see("<img src=x");
    for (const [view, state, text] of [
      [
        "go",
        { record: `(;SZ[5]C[${HOSTILE}]AB[bb])`, region: HOSTILE, safe: 7 },
        "<img src=x",
      ],
      [
        "classroom",
        {
          panel: "strategy",
          strategy: HOSTILE,
          lines: [HOSTILE, 5],
          piles: null,
        },
        /the strategy/i,
      ],
      ["sequences", { ruleset: "my.rules", rules: HOSTILE }, "<img src=x"],
      [
        "explore",
        { parts: [7], line: [{ move: HOSTILE }], rules: {} },
        "has no move <img",
      ],
    ]) {
      await page.goto(site.url + link(view, state));
      await see(text);
      assert.equal(
        await page.locator("main img[src=x], main script").count(),
        0,
      );
    }
    await page.goto(`${site.url}#constructor=%7B`);
    await see("This link is cut off or damaged");
    await page.locator("main.explore").waitFor();
  },
);

scene(
  "no view is wider than a phone",
  "",
  async (page) => {
    for (const view of ["Explore", "Classroom", "Go", "Sequences"]) {
      await page.getByRole("link", { name: view }).tap();
      await page
        .locator(
          `main.${view.toLowerCase()} [aria-busy=false] :is(.verdict, dl)`,
        )
        .first()
        .waitFor();
      assert.ok(
        (await page.evaluate(() => document.documentElement.scrollWidth)) <=
          PHONE.viewport.width,
        view,
      );
    }
  },
  PHONE,
);

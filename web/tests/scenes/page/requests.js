// Requests that fail on their way, or are cancelled.

import assert from "node:assert/strict";

import { ENGINE } from "../../support.js";
import { link, scene, site } from "../scene.js";
import { openView, period } from "./user.js";

/** It takes longer than any scene. */
const ENDLESS = link("sequences", { ruleset: "cram(n, n)", last: "11" });

// The one-file page fetches nothing, so nothing can be lost.
if (ENGINE !== "file") {
  scene(
    "a request that is lost can be tried again",
    "#sequences",
    async (page, { press, see }) => {
      await period(page, "12");
      const engine = site.url + (ENGINE === "server" ? "api" : "engine.bin");
      await page.route(engine, (route) => route.abort());
      await page.reload();
      await see("The engine could not be reached");
      assert.equal(await page.locator(".verdict").count(), 0);

      await page.unroute(engine);
      await press("Try again");
      await period(page, "12");
      assert.equal(await page.locator(".error").count(), 0);
    },
  );
}

scene(
  "long work can be cancelled and tried again, and ends with its view",
  ENDLESS,
  async (page, { press, see }) => {
    await press("Cancel");
    await see("Cancelled.");
    await press("Try again");
    await see("Working");
    await openView(page, "Go");
    await page.locator("#dock .working").waitFor({ state: "detached" });
  },
);

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { UPSTAR } from "../support.js";
import { link, PHONE, scene } from "./scene.js";

scene(
  "a lesson against the computer",
  "#classroom",
  async (page, { press, type, see, saved }) => {
    await type("Counters in each pile", "６");
    await page
      .locator(".pile strong")
      .getByText("6", { exact: true })
      .waitFor();
    assert.equal(await page.locator(".cell, .working").count(), 0);
    await press("Hint");
    await see("You can win with: take 2.");
    await press("take 1");
    await see("The computer: take 1.");
    await press("take 3");
    await see("The computer wins!");
    await see(/The win was let go at move 1/);
    const record = await saved("Download the record");
    assert.match(
      execFileSync(UPSTAR, ["lesson", "-"], { input: record }).toString(),
      /asks for a hint/,
    );
    await press("Table");
    for (const cell of ["0: blank", "1: blank"]) await press(cell);
    await press("Check my table");
    await see("1 right, 1 wrong, 5 blank.");
    await press("Why?");
    await see(/total 4/);
    await press("Test my strategy");
    await see("The strategy: always take the most");
    await type("My strategy", "leave a multiple of 4");
    await see("The strategy: leave a multiple of 4");
    await press("Change one rule");
    await see(/1, 2, 3 or 4|1 to 4/);
    await press("Worksheet");
    await page.frameLocator("iframe").locator("h1").first().waitFor();
    assert.match(await saved("Download the sheet"), /@media print/);
  },
);

scene(
  "two piles have a grid, and the reasons follow the game",
  link("classroom", { piles: "3, 5", opponent: "friend" }),
  async (page, { see, press }) => {
    await press("Table");
    const top = async (name) =>
      (await page.getByRole("button", { name }).boundingBox()).y;
    assert.equal(await top("0, 0: blank"), await top("0, 5: blank"));
    assert.ok((await top("1, 0: blank")) > (await top("0, 5: blank")));
    await press("Why?");
    await see(/The first player wins/);
    await press("pile 2: take 2");
    await see(/The second player wins/);
  },
);

scene(
  "friends play to a target on a phone",
  link("classroom", {
    game: "target",
    target: "4",
    takes: "1 to 3",
    opponent: "friend",
    ending: "loses",
  }),
  async (page, { see, press }) => {
    await page.getByRole("button", { name: "add 3" }).tap();
    await see("Player 2 to move");
    await page.getByRole("button", { name: "add 1" }).tap();
    await see("Player 1 wins!");
    for (const panel of [
      "Table",
      "Why?",
      "Test my strategy",
      "Change one rule",
      "Worksheet",
    ]) {
      await press(panel);
      await page.locator("[aria-busy=false] > .card, .error").waitFor();
      assert.deepEqual(
        await page.locator(".error").allTextContents(),
        [],
        panel,
      );
    }
  },
  PHONE,
);

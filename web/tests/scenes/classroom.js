import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { UPSTAR } from "../support.js";
import { link, PHONE, scene, TABLET } from "./scene.js";

const counts = (page) => page.locator(".pile strong").allTextContents();
const settled = (page) => page.locator(".game[aria-busy=false]").waitFor();

scene(
  "a lesson against the computer speaks to the pupil who loses it",
  "#classroom",
  async (page, { press, play, type, see, saved }) => {
    await type("Counters in each pile", "６");
    await see("At the start, there are 6 counters.");
    assert.equal(await page.locator(".cell, .remark").count(), 0);
    await press("Hint");
    await see("You can win like this: take 2.");
    await play("take 1");
    await see("The computer took 1, leaving 4.");
    await press("Why?");
    await see("Whatever you take from 4, the computer has an answer.");
    await page.getByRole("img", { name: /4 is 1 group of 4/ }).waitFor();
    await play("take 3");
    await see("The computer wins!");
    await see("Why the computer won");
    await see(/At move 1, from 6, you could still win/);

    const record = await saved("Download it as data");
    const told = execFileSync(UPSTAR, ["lesson", "-"], { input: record });
    assert.match(told.toString(), /asks for a hint.*asks why/s);
    assert.equal(told.toString().match(/asks why/g).length, 1);
    assert.match(await saved("Download the record"), /The pupil asks why/);

    await press("Test this plan");
    await see("The strategy: leave a multiple of 4");
    await see(/It works/);
    await type("My strategy", "always take the most");
    await see("It fails, first with a pile of 5.");
  },
);

scene(
  "the table outlasts a tap on a choice, a reload and another view",
  link("classroom", { piles: "6" }),
  async (page, { press, type, see }) => {
    await press("Table");
    for (const cell of ["0: blank", "1: blank"]) await press(cell);
    for (const choice of ["Piles", "wins", "A friend"]) await press(choice);
    await page.reload();
    await page.getByRole("link", { name: "Sequences" }).click();
    await page.getByRole("link", { name: "Classroom" }).click();
    await press("Check my table");
    await see("1 right, 1 wrong, 5 blank.");

    await type("Allowed moves", "up to 2");
    await see("take 1 or 2 counters");
    await page.getByRole("button", { name: "0: blank" }).waitFor();
    await press("Undo the last change");
    await see("1 right, 1 wrong, 5 blank.");
    assert.equal(
      await page.getByLabel("Allowed moves, like").inputValue(),
      "1, 2, 3",
    );
  },
);

scene(
  "the moves are stepped back through, and the replies are opened",
  link("classroom", { piles: "12", lines: ["take 1", "take 2"], panel: "why" }),
  async (page, { press, see }) => {
    await press("The computer took 3, leaving 8.");
    await see("After move 2");
    await press("Look one move on");
    await see("After move 3");
    await press("Look one move back");
    await see("After move 2");
    assert.deepEqual(await counts(page), ["8"]);
    await press(/If you take 2, leaving 6/);
    await see(/If you take 3, leaving 1, the computer takes 1/);
    await press("Play again from here");
    await see("Your turn");
    await settled(page);
    assert.equal(await page.locator(".move-list li").count(), 3);
    await page.goBack();
    await see("After move 2");
  },
);

scene(
  "moves are taken as they are meant, or refused in words",
  "#classroom",
  async (page, { type, see }) => {
    await type("Allowed moves", "all odd numbers");
    await see("take any odd number up to 99");
    await type("Allowed moves", "any up to 3");
    await see("take 1, 2 or 3 counters");
    await type("Allowed moves", "any small number");
    await see('"small" is not understood');
    assert.equal(await page.locator(".game[inert] .pile").count(), 1);
  },
);

scene(
  "two piles have a whole table, a mirror and their own worksheet",
  link("classroom", { piles: "9, 12", takes: "any", opponent: "friend" }),
  async (page, { see, press, play }) => {
    await press("Table");
    await page.locator(".cell.start").getByText("9, 12").waitFor();
    await press("Why?");
    await see("Player 1 can win");
    await page.getByRole("img", { name: /the mirror match/ }).waitFor();
    await press("Show all 18 moves");
    await see(/If Player 2 takes 9 from pile 2/);
    await play("take 2 from pile 2");
    await see("Player 2 can win");
    await press("Worksheet");
    const sheet = page.frameLocator("iframe");
    await sheet
      .getByText("Worksheet: Take any number from piles of 9 and 12")
      .waitFor();
  },
  TABLET,
);

scene(
  "one rule is changed, from the rules as they are",
  link("classroom", {
    game: "target",
    target: "31",
    takes: "1-4",
    ending: "loses",
    panel: "change",
  }),
  async (page, { see, press, type }) => {
    await see("Nothing has changed yet");
    assert.equal(
      await page.getByLabel("New allowed moves").inputValue(),
      "1-4",
    );
    await type("New allowed moves", "1-5");
    await see("Before, you could add 1, 2, 3 or 4. Now you can add 1 to 5.");
    assert.equal(await page.getByText("Now the last move").count(), 0);
    await press("Whether the last move wins");
    await see("Now the last move wins.");
    await see("Land on 1, 6, 11, 16, 21, 26 or 31.");
    await press("Worksheet");
    await page
      .frameLocator("iframe")
      .getByText("Whoever makes 31 loses.")
      .waitFor();
  },
);

scene(
  "a double tap is one move, and a failed request can be tried again",
  link("classroom", { game: "target", target: "9", opponent: "friend" }),
  async (page, { see, press, play }) => {
    const { x, y } = await page
      .getByRole("button", { name: "add 3" })
      .boundingBox();
    await page.getByRole("button", { name: "add 3" }).scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    await page.mouse.dblclick(x + 9, y - top + 9, { delay: 60 });
    await see("Player 2's turn");
    await settled(page);
    assert.deepEqual(await counts(page), ["3"]);
    assert.equal(await page.evaluate(() => scrollY), top);

    // Without a server there is no request to lose.
    if ((process.env.ENGINE ?? "server") !== "server") return;
    await page.route("**/api", (route) => route.abort(), { times: 1 });
    await play("add 2");
    await see("could not be reached");
    assert.deepEqual(await counts(page), ["3"]);
    await press("Try again");
    await see("Player 2 added 2, making 5.");
  },
  PHONE,
);

scene(
  "every panel opens for a target, and fits a phone",
  link("classroom", {
    game: "target",
    target: "100",
    takes: "up to 10",
    strategy: "make each round add up to 11",
  }),
  async (page, { press }) => {
    for (const panel of [
      "Table",
      "Why?",
      "Test my strategy",
      "Change one rule",
      "Worksheet",
    ]) {
      await press(panel);
      await page
        .locator(".answer[aria-busy=false] > *, .error")
        .first()
        .waitFor();
      assert.deepEqual(
        await page.locator(".error").allTextContents(),
        [],
        panel,
      );
      const width = await page.evaluate(
        () => document.documentElement.scrollWidth,
      );
      assert.ok(width <= PHONE.viewport.width, panel);
    }
  },
  PHONE,
);

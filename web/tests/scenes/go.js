import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";

import { ROOT } from "../support.js";
import { link, PHONE, scene, TABLET } from "./scene.js";

const DOUBLE_TAP_MILLISECONDS = 500;

const read = (name) => readFile(path.join(ROOT, name), "utf8");
const TWO_CORNERS = await read("crates/upstar-go/tests/cases/two-corners.txt");
const PARTIAL = await read("crates/upstar-go/tests/cases/l-group-partial.txt");
const WHOLE_GAME = await read("crates/upstar/tests/cases/gnugo.sgf");
const CORRIDORS = await read("examples/corridors.sgf");
/** Four moves in the corridors, of which the first loses a point. */
const ENDGAME = CORRIDORS.trim().replace(/\)$/, ";B[eb];W[eh];B[dh];W[ee])");

const point = (page, name) => page.locator(`[data-point=${name}]`);
const slider = (page) => page.getByLabel("Move", { exact: true });

/** Presses a point, after a pause that tells it from the second half of a double tap. */
async function pressPoint(page, name) {
  await page.waitForTimeout(DOUBLE_TAP_MILLISECONDS);
  await point(page, name).click();
}

function sign(page, name, kind) {
  return page.locator(`[data-point=${name}][data-sign=${kind}]`).waitFor();
}

function verdict(page, text) {
  return page.locator(".verdict").getByText(text, { exact: true }).waitFor();
}

function openFile(page, text) {
  const file = { name: "game.sgf", mimeType: "", buffer: Buffer.from(text) };
  return page.locator("input[type=file]").setInputFiles(file);
}

scene(
  "a Go endgame is counted, lettered and followed",
  "#go",
  async (page, { press, fact, see, saved }) => {
    await verdict(page, "The score is B+2 with Black first");
    await fact("Count", "B+1 1/8");
    await see("Black to play");
    assert.equal(await point(page, "E5").textContent(), "b7/8");
    assert.equal(await point(page, "C8").textContent(), "c");
    assert.match(await saved("Download SGF"), /^\(;/);

    await press("Black first");
    await press("On in the line");
    await see(/^2 of \d+: White/);
    await page.reload();
    await see(/^2 of \d+: White/);
    await page.goBack();
    await see(/^1 of \d+: Black/);
  },
);

scene(
  "the komi, the rules and the turn follow Undo, Back and a change of view",
  "#go",
  async (page, { press, type, see }) => {
    await type("Komi", "6.5");
    await page.getByLabel("Rules").selectOption("Chinese");
    await page.getByLabel("To play").selectOption("White");
    await press("Study a region");
    await verdict(page, "The score is W+5.5 with White first");
    await see("White to play");

    await page.getByRole("link", { name: "Sequences" }).click();
    await page.goBack();
    await verdict(page, "The score is W+5.5 with White first");
    const tool = page.getByRole("button", { pressed: true });
    assert.equal(await tool.textContent(), "Study a region");
    for (let step = 0; step < 3; step++) await press("Undo the last change");
    await verdict(page, "The score is W+4.5 with Black first");
    assert.equal(await tool.textContent(), "✕ Mark dead");
    assert.equal(await page.getByLabel("Rules").inputValue(), "");
    await press("Redo the last change");
    await verdict(page, "The score is W+3.5 with Black first");

    await type("Komi", "much");
    await see("The komi must be a number");
    assert.ok(await point(page, "A1").isVisible());
  },
);

scene(
  "an outline is drawn, counts all that is in it, and leaves the marks alone",
  link("go", { record: TWO_CORNERS }),
  async (page, { press, fact }) => {
    await point(page, "B9").click();
    await sign(page, "B8", "dead");
    await pressPoint(page, "J3");
    await press("Outline a part");
    await pressPoint(page, "A9");
    await point(page, "D6").click();
    await verdict(page, "The outline counts B+11 if its walls are safe");
    await fact("Count", "B+11");
    await sign(page, "J3", "dead");
    await sign(page, "A6", "wall");
    const firstOutline = await page.locator(".outline").getAttribute("d");

    await point(page, "H6").dragTo(point(page, "J3"));
    await fact("Count", "W+7");
    await sign(page, "B8", "dead");
    await press("Undo the last change");
    assert.equal(
      await page.locator(".outline").getAttribute("d"),
      firstOutline,
    );
    await press("Undo the last change");
    await page.locator(".outline, .corner").waitFor({ state: "detached" });
  },
);

scene(
  "a mark holds from its move on, and a drag of the slider is one step",
  link("go", { record: ENDGAME, move: 1, safe: ["C2"] }),
  async (page, { press, see }) => {
    const marked = page.locator("[data-sign=safe]");
    await sign(page, "C2", "safe");
    await press("Previous move");
    await see("Move 0 of 4");
    assert.equal(await marked.count(), 0);
    await slider(page).fill("2");
    await see("Move 2 of 4 · Black to play");
    await sign(page, "C2", "safe");
    await press("Clear the marks");
    await marked.waitFor({ state: "detached" });
    await press("Previous move");
    await sign(page, "C2", "safe");

    const { x, y, width, height } = await slider(page).boundingBox();
    await page.mouse.move(x + width / 4, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width, y + height / 2, { steps: 6 });
    await page.mouse.up();
    await see("Move 4 of 4");
    await page.goBack();
    await see("Move 1 of 4");
    await sign(page, "C2", "safe");
  },
);

scene(
  "a file's marks, its games, an illegal move and open sides are shown",
  link("go", { record: PARTIAL, strict: true }),
  async (page, { press, fact, see }) => {
    await point(page, "A1").waitFor();
    const edges = await page
      .locator("[data-edge]")
      .evaluateAll((paths) => paths.map((path) => path.dataset.edge));
    assert.deepEqual(edges, ["bottom", "left"]);

    const misjudged = CORRIDORS.replace("AB[", "MA[ba]AB[");
    const faulty = "(;SZ[9]PB[Ann]PW[<b>Bo];B[bb];W[aa];B[aa];W[cc])";
    await openFile(page, misjudged + faulty);
    await see(/marked dead, but is safe; that mark is the file's/);
    await sign(page, "A1", "dead");
    await press("Clear the marks");
    await fact("Count", "B+1 1/8");

    await page.getByLabel(/^Game/).selectOption("2. Ann – <b>Bo");
    await see("Move 2 of 2");
    await see(/stops before a fault at move 3: Black plays at A9/);
    await page.locator(".verdict").waitFor();
  },
);

scene(
  "a review is a graph, and a tap on it goes to the move and moves nothing",
  link("go", { record: ENDGAME }),
  async (page, { press, see }) => {
    await press("Review the last moves");
    const bar = page.getByRole("button", { name: /^Move 1, Black E8, lost 1/ });
    await bar.waitFor();
    await page.locator(".verdict").waitFor();
    assert.equal(await page.locator(".losses .firm").count(), 1);
    const places = () =>
      Promise.all(
        [bar, slider(page), page.getByLabel("Komi")].map((control) =>
          control.boundingBox(),
        ),
      );
    const before = await places();

    await bar.tap();
    assert.deepEqual(await places(), before);
    await see("Move 1 of 4");
    await see("Better: E5 E2");
    await page.locator(".verdict").waitFor();
    assert.deepEqual(await places(), before);
    assert.equal(await page.locator(".better").count(), 2);

    await page.reload();
    await see("Better: E5 E2");
    assert.equal(await page.locator(".losses button").count(), 4);
  },
  TABLET,
);

scene(
  "on a phone a double tap marks once, and the verdict and errors are in sight",
  "#go",
  async (page, { see }) => {
    await page.locator(".verdict").waitFor();
    const { y, height } = await slider(page).boundingBox();
    assert.ok(y + height < PHONE.viewport.height);
    assert.ok((await page.locator(".verdict").boundingBox()).y < y);

    const stone = await point(page, "A1").boundingBox();
    for (let tap = 0; tap < 2; tap++) {
      await page.touchscreen.tap(stone.x + 9, stone.y + 9);
    }
    await page
      .locator("#dock")
      .getByText(/marked dead, but is safe/)
      .waitFor();
    await sign(page, "A1", "dead");
    assert.deepEqual(await point(page, "A1").boundingBox(), stone);
    await pressPoint(page, "B1");
    await see("The score is B+2");
  },
  PHONE,
);

// Only a server can be out of reach.
if ((process.env.ENGINE ?? "server") === "server") {
  scene(
    "a failed request leaves the Go board, and can be tried again",
    link("go", { record: ENDGAME }),
    async (page, { press, see }) => {
      await page.locator(".verdict").waitFor();
      await page.route("**/api", (route) => route.abort());
      await press("Previous move");
      await see("could not be reached");
      assert.ok(await point(page, "A1").isVisible());
      assert.equal(await page.locator(".verdict").count(), 0);
      await page.unroute("**/api");
      await press("Try again");
      await see("Move 3 of 4");
      await page.locator(".verdict").waitFor();
    },
  );
}

scene(
  "a dropped record has a link, and a huge one survives without",
  "#go",
  async (page, { press, see }) => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "game.sgf"));
      return transfer;
    }, WHOLE_GAME);
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await see(/Move (\d{2,}) of \1/);
    await slider(page).fill("3");
    await see(/Move 3 of/);
    assert.equal(await page.locator("[data-stone]").count(), 3);
    await page.waitForURL(/#go=./);
    const address = page.url();

    // Random text does not compress.
    const comment = randomBytes(750_000).toString("base64");
    const lines = comment.replace(/.{76}/g, "$&\n");
    await openFile(page, `(;SZ[9]C[${lines}];B[aa];W[bb])`);
    await see("Move 2 of 2");
    await press("Previous move");
    await press("Copy link");
    await see("too large for a link");
    await page.reload();
    await see("Move 1 of 2");
    await page.goBack();
    await see("Move 2 of 2");

    await openFile(page, lines + lines);
    await see("more than 1 MB");
    await page.goto("about:blank");
    await page.goto(address);
    await see(/Move 3 of \d{3}/);
  },
);

scene(
  "a correction to a diagram keeps its komi",
  "#go",
  async (page, { type, fact }) => {
    await type("Komi", "1");
    await fact("Count", "B+1/8");
    const box = page.getByRole("textbox", { name: "Or paste" });
    await type("Or paste", (await box.inputValue()).replace("Three", "3"));
    assert.equal(
      await page.getByRole("textbox", { name: "Komi" }).inputValue(),
      "1",
    );
    await type(
      "Or paste",
      "(;SZ[5]AB[ca][cb][cc][cd][ce]AW[da][db][dc][dd][de])",
    );
    assert.equal(
      await page.getByRole("textbox", { name: "Komi" }).inputValue(),
      "",
    );
  },
);

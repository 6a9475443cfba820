// The editors of Explore.

import assert from "node:assert/strict";

import {
  click,
  middleOf,
  positionIs,
  positionText,
  settled,
} from "./explore-support.js";
import { PHONE, position, scene, TABLET } from "./scene.js";

/** What is pressed in an editor of each sort. */
const CONTROLS = [
  ".tile",
  ".dots-board [role=button]",
  ".stepper button",
  ".vertex",
]
  .map((control) => `.part-editor ${control}`)
  .join(", ");

/** It goes by the place, since the answer to an earlier click may draw the control again. */
async function clickControl(page, index) {
  const { x, y } = await page.evaluate(
    ([selector, index]) => {
      const control = document.querySelectorAll(selector)[index];
      control.scrollIntoView({ block: "center" });
      const { x, y, width, height } = control.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    },
    [CONTROLS, index],
  );
  await page.mouse.click(x, y);
}

const vertex = (page, name) =>
  page.getByRole("button", { name: new RegExp(`^Vertex ${name}\\b`) });

/** Where a vertex is on its canvas. */
const placeOf = (page, name) => vertex(page, name).getAttribute("style");

scene(
  "clicks change every ruleset of the menu, and give no error",
  "",
  async (page) => {
    const menu = page.getByLabel("Ruleset");
    await menu.getByText("wythoff").waitFor({ state: "attached" });
    const labels = await menu.locator("option").allTextContents();
    for (const label of labels.filter((each) => each !== "Any expression")) {
      await menu.selectOption({ label });
      await settled(page);
      const start = await positionText(page);
      const controls = page.locator(CONTROLS);
      const last = (await controls.count()) - 1;
      assert.ok(last > 0, `${label} has no editor`);
      for (const index of [last, 0, 1]) {
        await clickControl(page, index);
      }
      await settled(page);
      assert.notEqual(await positionText(page), start, label);
      const errors = await page.locator(".error").allTextContents();
      assert.deepEqual(errors, [], label);
      const width = await page.evaluate(() => document.body.scrollWidth);
      assert.ok(width <= PHONE.viewport.width, label);
    }
  },
  PHONE,
);

scene(
  "a board is worked by keyboard alone",
  position("domineering(2, 2)"),
  async (page, { fact }) => {
    await page.getByRole("button", { name: /Row 1, column 1/ }).focus();
    for (const key of ["ArrowRight", "Space", "ArrowDown", "Enter"]) {
      await page.keyboard.press(key);
    }
    await fact("Value", "1");
  },
);

scene(
  "Hex and Y have hexagons, and sides with their colours",
  position("hex(2)"),
  async (page, { press, type }) => {
    for (const text of ['hex("x.|..")', 'hex("o.|..")', 'hex("..|..")']) {
      await press(/Row 1, column 1/);
      await positionIs(page, text);
    }
    assert.equal(await page.locator(".hexagons polygon").count(), 4);
    assert.equal(await page.locator(".side.left").count(), 8);
    assert.equal(await page.locator(".side.right").count(), 6);

    await type("Position", "y(2)");
    await settled(page);
    await press("Right's");
    await page.getByRole("button", { name: /Row 1, column 1/ }).focus();
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) {
      await page.keyboard.press(key);
    }
    await positionIs(page, 'y(".|.o")');
    assert.equal(await page.locator(".side.either").count(), 12);
  },
);

scene(
  "a click that the rules forbid is explained",
  position("chomp(2, 3)"),
  async (page, { press, see }) => {
    await press(/poison/);
    await see("No change: the poison stays.");
    await press(/Row 1, column 3/);
    await positionIs(page, 'chomp("..#|..#")');
  },
);

scene(
  "a Hackenbush picture is drawn, with a loop and parallel edges to the ground",
  position('hackenbush("B")'),
  async (page, { press, fact }) => {
    await press("Vertex 1");
    await press(/^Right's/);
    await click(page, 60, 40);
    await fact("Value", "1/2");
    await press("Loop");
    await press("The ground");
    await press("Vertex 2");
    await press("The ground");
    await positionIs(page, 'hackenbush("0-1:B 1-2:R 2-2:R 2-0:R 2-0:R")');

    const strokes = await page.locator(".edge .stroke").all();
    const paths = await Promise.all(
      strokes.map((one) => one.getAttribute("d")),
    );
    assert.equal(new Set(paths).size, 5);
    const loop = await strokes[2].boundingBox();
    assert.ok(loop.width > 15 && loop.height > 15);
    const ground = await page.locator(".ground").boundingBox();
    const leg = await strokes[4].boundingBox();
    assert.ok(leg.y + leg.height >= ground.y);

    await page.getByRole("button", { name: /between 2 and 2/ }).press("Enter");
    await press("Colour");
    await positionIs(page, 'hackenbush("0-1:B 1-2:R 2-2:G 2-0:R 2-0:R")');
    await press("Delete");
    await positionIs(page, 'hackenbush("0-1:B 1-2:R 2-0:R 2-0:R")');
  },
);

scene(
  "a vertex is moved by mouse and by keyboard, and its place is kept",
  position('snort("0 1")'),
  async (page, { press, fact }) => {
    await fact("Value", "0");
    const start = await placeOf(page, 0);
    const { x, y } = await middleOf(vertex(page, 0));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 40, y + 60, { steps: 3 });
    await page.mouse.up();
    const dropped = await middleOf(vertex(page, 0));
    assert.ok(Math.hypot(dropped.x - (x - 40), dropped.y - (y + 60)) < 2);
    const dragged = await placeOf(page, 0);

    await vertex(page, 0).press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    const nudged = await placeOf(page, 0);
    assert.notEqual(nudged, dragged);
    await press(/^Undo/);
    assert.equal(await placeOf(page, 0), dragged);
    await press(/^Undo/);
    assert.equal(await placeOf(page, 0), start);
    await press(/^Redo/);

    for (const name of [0, 1]) await vertex(page, name).press("Enter");
    await fact("Value", "+-1");
    await page.reload();
    assert.equal(await placeOf(page, 0), dragged);
  },
);

scene(
  "a vertex is dragged by touch, and the page stays still",
  position('token("0>1", 0)'),
  async (page, { press }) => {
    await settled(page);
    const { x, y } = await middleOf(vertex(page, 1));
    const device = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x, y }]);
    for (const rise of [30, 60, 90]) {
      await touch("touchMove", [{ x, y: y - rise }]);
    }
    await touch("touchEnd", []);
    await page.locator("#undo:enabled").waitFor();
    const dropped = await middleOf(vertex(page, 1));
    assert.ok(Math.hypot(dropped.x - x, dropped.y - (y - 90)) < 2);

    await vertex(page, 1).tap();
    await press("Token");
    await positionIs(page, 'token("0>1", 1)');
  },
  TABLET,
);

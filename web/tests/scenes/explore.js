import assert from "node:assert/strict";

import { position, scene } from "./scene.js";

scene(
  "a board is drawn, added to, played and stepped back",
  position("domineering(2, 3)"),
  async (page, { press, fact, saved }) => {
    await fact("Value", "{2|-1/2}");
    assert.match(await saved("Download SVG: Thermograph"), /^<svg.*5\/4/s);
    await press("− column");
    await fact("Value", "+-1");
    await press(/Row 1, column 1/);
    await fact("Value", "*");
    await press("+ Add a part");
    await fact("Value", "*3");
    const left = page.locator("[data-player=left]");
    assert.deepEqual(await left.locator(".move.win span").allTextContents(), [
      "part 2: take 1",
    ]);
    await press(/take 1/, left);
    await fact("Outcome", "P");
    await page.goBack();
    await fact("Value", "*3");
    await page.goForward();
    await page.reload();
    await fact("Outcome", "P");
    await press("Step back");
    await fact("Value", "*3");
    await page.getByLabel("Last move loses").check();
    await page.locator("[data-fact=Value]").waitFor({ state: "detached" });
    await fact("Outcome", "N");
  },
);

scene("every ruleset has a position that is solved", "", async (page) => {
  const menu = page.getByLabel("Ruleset");
  await menu.getByText("wythoff").waitFor({ state: "attached" });
  for (const label of await menu.locator("option").allTextContents()) {
    await menu.selectOption({ label });
    await page.locator("[aria-busy=false] .verdict, .error").waitFor();
    assert.deepEqual(await page.locator(".error").allTextContents(), [], label);
  }
});

scene(
  "a Hackenbush picture and a graph are drawn",
  position('hackenbush("B")'),
  async (page, { press, type, fact }) => {
    await press("Vertex 1");
    await press(/Right's/);
    await page.locator(".graph").click({ position: { x: 60, y: 40 } });
    await fact("Value", "1/2");
    await type("Position", 'snort("0 1")');
    await fact("Value", "0");
    for (const vertex of ["Vertex 0", "Vertex 1"])
      await page.getByRole("button", { name: vertex }).press("Enter");
    await fact("Value", "+-1");
  },
);

scene(
  "a rule file is edited, and errors have their place",
  position('load("my.rules")(7)'),
  async (page, { type, fact, see }) => {
    await type(
      "The rule file",
      "upstar rules 1\ngame heaps\nmove take t for t in 1..3",
    );
    await fact("Value", "*3");
    await type("The rule file", "upstar rules 1\ngame heaps\nmove tke 1");
    await see(/line 3/);
    await type("Position", "↑ + dominering(2, 2)");
    await see("Did you mean domineering?");
    assert.equal(await page.locator("mark").textContent(), "dominering");
    await type("Position", "[temperature(+-2), over + under]");
    await fact("Result", "[2, over & under]");
  },
);

scene(
  "long work shows progress, and can be cancelled",
  position("value(domineering(9, 9))"),
  async (page, { press, type, see, fact }) => {
    await see(/Working: \d+ s, [\d,]+ positions/);
    await press("Cancel");
    await see("Cancelled.");
    await type("Position", "1 + 1");
    await fact("Value", "2");
  },
);

scene(
  "a board is worked by keyboard alone",
  position("domineering(2, 2)"),
  async (page, { fact }) => {
    await page.getByRole("button", { name: /Row 1, column 1/ }).focus();
    for (const key of ["ArrowRight", "Space", "ArrowDown", "Enter"])
      await page.keyboard.press(key);
    await fact("Value", "1");
  },
);

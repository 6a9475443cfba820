import assert from "node:assert/strict";

import { link, PHONE, scene, TABLET } from "./scene.js";

const sequences = (ruleset, last = "") => link("sequences", { ruleset, last });

const verdict = (page) => page.locator("[aria-busy=false] .verdict");

/** The cells of the first table's row with this heading. */
function row(page, heading) {
  const header = page.getByRole("rowheader", { name: heading, exact: true });
  const line = page.getByRole("row").filter({ has: header }).first();
  return line.getByRole("cell").allTextContents();
}

scene(
  "a period is proved, or only observed",
  "#sequences",
  async (page, { press, type, see, fact }) => {
    await fact("Period", "12");
    await see("✓ Proved for every heap");
    await see("By Guy and Smith's periodicity theorem");
    assert.equal((await row(page, "72")).join(""), "412814721827");

    await press("subtraction(is_square)");
    await type("Last heap", "60");
    await see("up to heap 60");
    assert.equal(await page.getByText("✓").count(), 0);

    await type("Last heap", "");
    await type("Heap game", "node_kayles(grid(2, min(n, 99)))");
    await type("Last heap", "14");
    await see("Observed up to n = 14, and not proved");
    await fact("Observed period", "2");

    await type("Last heap", "");
    await press("node_kayles(path(n))");
    await see("Proved for every n");
    await fact("From n", "52");
  },
);

scene(
  "the headline and the plot agree, whatever was asked before",
  sequences("0.356"),
  async (page, { type, see, fact, saved }) => {
    await fact("Period", "142");
    assert.match(await saved("Download SVG: Plot"), /Proved for every heap/);

    await type("Last heap", "1,000");
    await see("Nothing is proved: no period shows up to heap 1,000");
    const plot = await saved("Download SVG: Plot");
    assert.match(plot, /Observed up to 1000: no period/);
    const report = await page.locator("[aria-busy=false]").textContent();

    await page.reload();
    assert.equal(await saved("Download SVG: Plot"), plot);
    assert.equal(await page.locator("[aria-busy=false]").textContent(), report);
  },
);

scene(
  "0.6 has nothing proved, and says where its table and its plot are cut short",
  sequences("0.6", "30000"),
  async (page, { type, see }) => {
    await see("Nothing is proved: no period shows up to heap 30,000");
    await see("This is cut short at heap 20,000");
    await see("This is cut short at heap 1,000");
    await type("Last heap", "500");
    await see("up to heap 500");
    assert.equal(await page.locator(".cut").count(), 0);
  },
);

scene(
  "a slip gets an error in place of the answer",
  "#sequences",
  async (page, { type, see, fact }) => {
    await fact("Period", "12");
    for (const last of ["-1", "2.5", "many", "1e99"]) {
      await type("Last heap", last);
      await see("must be a whole number");
      assert.equal(await page.locator(".verdict").count(), 0);
      await type("Last heap", "２００");
      await fact("Period", "12");
    }
    await type("Heap game", "kayels");
    await page.locator(".error mark").getByText("kayels").waitFor();
  },
);

const SUBJECTS = [
  {
    ruleset: "partizan_subtraction([1, 3], [2, 3])",
    headline: "✓ Who wins is proved for every heap",
    secondRow: ["N", "{1|0}"],
  },
  {
    ruleset: "domineering(1, n)",
    headline: "Observed up to n = 8, and not proved",
    secondRow: ["R", "-1"],
  },
  {
    ruleset: "misere(domineering(1, n))",
    headline: "Observed up to n = 8, and not proved",
    secondRow: ["L"],
  },
  {
    ruleset: "wythoff",
    headline: "Solved up to (8, 8), and nothing is proved beyond",
    secondRow: [..."201534867"],
  },
  {
    ruleset: "nim(a) + nim(b) + nim(c)",
    headline: "Solved up to (8, 8, 8), and nothing is proved beyond",
    secondRow: [..."23016745", "10"],
  },
];

for (const [size, options] of Object.entries({
  desktop: {},
  tablet: TABLET,
  phone: PHONE,
})) {
  scene(
    `every kind of family has a verdict, a table and a plot that fit a ${size}`,
    sequences("misere(kayles)", "8"),
    async (page, { type, see }) => {
      await see("up to heap 8");
      assert.deepEqual((await row(page, "0")).slice(0, 3), ["1", "0", "2"]);
      for (const { ruleset, headline, secondRow } of SUBJECTS) {
        await type("Heap game", ruleset);
        await verdict(page).getByText(headline).waitFor();
        assert.deepEqual(await row(page, "2"), secondRow, ruleset);
        const plot = page.getByRole("img", { name: "Plot" });
        await plot.evaluate((image) => image.decode());
        const width = await page.evaluate(
          () => document.documentElement.scrollWidth,
        );
        assert.ok(width <= page.viewportSize().width, ruleset);
      }
    },
    options,
  );
}

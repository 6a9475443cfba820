import assert from "node:assert/strict";

import { scene } from "./scene.js";

scene(
  "a period is proved, or only observed",
  "#sequences",
  async (page, { press, type, see, fact, saved }) => {
    await fact("Period", "12");
    await see("Proved for every heap");
    assert.match(await saved("Download SVG: Plot"), /^<svg/);
    await type("Last heap", "60");
    await press("grundy");
    await see("up to heap 60");
    assert.equal(await page.getByText("✓ Proved").count(), 0);
    await type("Last heap", "9");
    await press("wythoff");
    await see(/Nim values, with/);
    await type("Last heap", "");
    await press("node_kayles(path(n))");
    await see("Proved for every n");
    await fact("From n", "52");
  },
);

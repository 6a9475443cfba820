import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";

import { ROOT } from "../support.js";
import { scene } from "./scene.js";

scene(
  "a Go endgame is counted, marked and followed",
  "#go",
  async (page, { press, fact, see, saved }) => {
    const point = (name) => page.locator(`[data-point=${name}]`);
    await fact("Count", "B+1 1/8");
    assert.equal(
      (await point("E5").textContent()) + (await point("E8").textContent()),
      "7/83/4",
    );
    await press("Black first");
    await press("On in the line");
    await see(/^2 of \d+: White/);
    await page.reload();
    await see(/^2 of \d+: White/);
    await press("Outline a region");
    for (const corner of ["C8", "E8"]) await point(corner).click();
    await see("The thermograph");
    await press("Clear the marks");
    await press(/Mark dead/);
    await point("A1").click();
    await see(/marked dead, but is safe/);
    await point("A1").click();
    await fact("Count", "B+1 1/8");
    assert.match(await saved("Download SGF"), /^\(;/);
  },
);

scene(
  "a record is dropped and stepped through",
  "#go",
  async (page, { press, see }) => {
    const bytes = [
      ...(await readFile(
        path.join(ROOT, "crates/upstar/tests/cases/gnugo.sgf"),
      )),
    ];
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "game.sgf"));
      return transfer;
    }, bytes);
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await see(/Move (\d{2,}) of \1/);
    await page.getByLabel("Move", { exact: true }).fill("2");
    await press("Next move");
    await see(/Move 3 of/);
    assert.equal(await page.locator("[data-stone]").count(), 3);
  },
);

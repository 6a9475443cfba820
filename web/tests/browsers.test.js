// A short run in Firefox and in WebKit, against the server and the one-file page.
// If SCREENSHOTS names a folder, it gets a picture of each view.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";

import { firefox } from "./browsers/firefox.js";
import { webkit } from "./browsers/webkit.js";
import { alone, serve } from "./support.js";

const PATIENCE_MILLISECONDS = 60_000;
const POLL_MILLISECONDS = 100;
const VIEWS = ["explore", "classroom", "go", "sequences"];
const PERIOD = '[aria-busy=false] [data-fact="Period"]';
/** It is long enough for its link to be packed, and its period is 7. */
const RULES = `upstar rules 1\ngame heaps\nmove take t for t in 1..6\n${"# ↑∗\n".repeat(150)}`;

/** Waits until `look` gives something true, and returns that. */
async function until(look, description) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    const found = await look();
    if (found) return found;
    assert.ok(Date.now() < deadline, `timed out waiting for ${description}`);
    await sleep(POLL_MILLISECONDS);
  }
}

/** Waits for an element, and if some text is given, for it to have just that. */
function see(browser, selector, text) {
  const hasText = (selector, text) =>
    [...document.querySelectorAll(selector)].some(
      (element) => text === null || element.textContent === text,
    );
  const look = () => browser.evaluate(hasText, selector, text ?? null);
  return until(look, `${selector} ${text ?? ""}`);
}

async function screenshot(browser, name) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  await writeFile(path.join(folder, `${name}.png`), await browser.screenshot());
}

function packedLink(state) {
  return `#sequences=~${gzipSync(JSON.stringify(state)).toString("base64url")}`;
}

/** Waits for a packed link in the address whose rule file has some text. */
function addressHas(browser, text) {
  async function look() {
    const hash = await browser.evaluate(() => location.hash);
    const [, packed] = hash.split("=~");
    const json = packed && gunzipSync(Buffer.from(packed, "base64url"));
    return json && JSON.parse(json).rules.includes(text);
  }
  return until(look, `${text} in the address`);
}

function run(name, launch, startEngine) {
  let browser;
  let site;
  before(async () => {
    site = await startEngine();
    browser = await launch();
  });
  after(() => Promise.all([site?.stop(), browser?.quit()]));

  test("each view opens and gives a verdict", async () => {
    await browser.open(`${site.url}#${VIEWS.at(-1)}`);
    for (const view of VIEWS) {
      await see(browser, "nav [aria-current]");
      await browser.click(`nav [data-view=${view}]`);
      await see(browser, `main.${view} :is(.verdict, [data-fact])`);
      await screenshot(browser, `${name}-${view}`);
    }
  });

  test("a click lasts over a reload, and Back takes it back", async () => {
    await browser.open(`${site.url}#sequences`);
    await see(browser, PERIOD, "12");
    await browser.click(".examples button:nth-child(2)");
    await see(browser, PERIOD, "7");
    await browser.reload();
    await see(browser, PERIOD, "7");
    await browser.evaluate(() => history.back());
    await see(browser, PERIOD, "12");
  });

  test("a packed link opens the rule editor, which marks a slip", async () => {
    const link = packedLink({ ruleset: "my.rules", rules: RULES });
    await browser.open(site.url + link);
    await see(browser, PERIOD, "7");
    await browser.type(".cm-content", "oops");
    await see(browser, ".cm-line.faulty");
    await addressHas(browser, "oops");
    await screenshot(browser, `${name}-editor`);
    await browser.evaluate(() => history.back());
    await until(
      () => browser.evaluate(() => !document.querySelector(".faulty")),
      "the mark to go",
    );
  });

  test("the page has had no errors, though one would be noticed", async () => {
    assert.deepEqual(await browser.errors(), []);
    await browser.evaluate(() => reportError(new Error("on purpose")));
    await until(async () => (await browser.errors()).length > 0, "the error");
  });
}

for (const [browser, launch] of Object.entries({ firefox, webkit })) {
  for (const [engine, start] of Object.entries({
    server: serve,
    file: alone,
  })) {
    const name = `${browser}-${engine}`;
    describe(name, () => run(name, launch, start));
  }
}

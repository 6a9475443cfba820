// WebKitGTK's MiniBrowser, driven by Selenium. It needs a display, and does no networking of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { By, Capabilities, WebDriver } from "selenium-webdriver";
import http from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const START_MILLISECONDS = 60_000;

/**
 * This WebDriver cannot report a page's errors, so the page listens for its own once it has loaded.
 * An error before that leaves it without a view, which the run notices too.
 */
function listenForErrors() {
  if (window.errors) return;
  window.errors = [];
  const record = (text) => window.errors.push(String(text));
  addEventListener("error", (event) => record(event.message));
  addEventListener("unhandledrejection", (event) => record(event.reason));
  addEventListener("securitypolicyviolation", (event) =>
    record(event.violatedDirective),
  );
}

async function connect(port) {
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, START_MILLISECONDS);
  const driver = WebDriver.createSession(
    new http.Executor(new http.HttpClient(url)),
    new Capabilities({ browserName: "MiniBrowser" }),
  );
  await driver.getSession();
  return driver;
}

export async function webkit() {
  const port = await findFreePort("127.0.0.1");
  const server = spawn("WebKitWebDriver", [`--port=${port}`], {
    stdio: "ignore",
  });
  await once(server, "spawn");
  const driver = await connect(port).catch((cause) => {
    server.kill();
    throw cause;
  });
  const find = (selector) => driver.findElement(By.css(selector));

  const gathered = [];
  async function errors() {
    const takeErrors = () => window.errors?.splice(0) ?? [];
    gathered.push(...(await driver.executeScript(takeErrors)));
    return gathered;
  }

  async function navigate(go) {
    await errors();
    await go();
    await driver.executeScript(listenForErrors);
  }

  return {
    errors,
    open: (url) => navigate(() => driver.get(url)),
    reload: () => navigate(() => driver.navigate().refresh()),
    evaluate: (script, ...values) => driver.executeScript(script, ...values),
    click: (selector) => find(selector).click(),
    type: (selector, text) => find(selector).sendKeys(text),
    screenshot: async () =>
      Buffer.from(await driver.takeScreenshot(), "base64"),
    quit: () => driver.quit().finally(() => server.kill()),
  };
}

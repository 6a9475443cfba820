// Firefox, driven by Puppeteer through WebDriver BiDi.

import puppeteer from "puppeteer-core";

import { findProgram } from "../support.js";

/** Puppeteer turns off updates and the like. These end the rest of its background networking. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.trr.mode": 5,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "toolkit.telemetry.enabled": false,
};

export async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath:
      process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
    extraPrefsFirefox: PREFERENCES,
    defaultViewport: { width: 1280, height: 900 },
    timeout: 120_000,
  });
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));

  return {
    errors: async () => errors,
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, ...values) => page.evaluate(script, ...values),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    screenshot: () => page.screenshot(),
    quit: () => browser.close(),
  };
}

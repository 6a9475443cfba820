import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { once } from "node:events";
import { request } from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ROOT, serve, UPSTAR } from "./support.js";

let server;
before(async () => (server = await serve()));
after(() => server.stop());

/** The status, and the last line as JSON. */
async function send(body, { headers, to = server, ...options } = {}) {
  const sent = request(`${to.url}api`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    ...options,
  });
  const failure = new Promise((_, reject) => sent.on("error", reject));
  sent.end(typeof body === "string" ? body : JSON.stringify(body));
  const [response] = await Promise.race([once(sent, "response"), failure]);
  const chunks = await Promise.race([response.toArray(), failure]);
  const lastLine = Buffer.concat(chunks).toString().trim().split("\n").at(-1);
  return { status: response.statusCode, ...JSON.parse(lastLine) };
}

const evaluate = (expression, options) =>
  send({ command: "eval", expression }, options);

/** The kilobytes that the server and its workers hold. */
function memoryInUse() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], {
    encoding: "utf8",
  })
    .trim()
    .split("\n");
  return lines
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([pid, parent]) => pid === server.pid || parent === server.pid)
    .reduce((total, [, , kilobytes]) => total + kilobytes, 0);
}

test("its reports are those of --json", async () => {
  for (const [command, key, subject] of [
    ["solve", "position", "domineering(2, 3) + nim(1)"],
    ["heap", "ruleset", "0.77"],
    ["explain", "position", "nim(3, 5)"],
    ["quotient", "ruleset", "0.75"],
    ["steps", "position", "domineering(2, 2)"],
  ]) {
    const printed = JSON.parse(
      execFileSync(UPSTAR, [command, subject, "--json"]),
    );
    const report = await send({ command, [key]: subject });
    assert.deepEqual(report, { ...report, ...printed });
  }
});

test("it listens on loopback, and answers only its own page", async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:/);
  for (const [headers, status] of [
    [{ Origin: server.url.slice(0, -1) }, 200],
    [{ Host: "localhost:1" }, 200],
    [{ Host: "site.invalid" }, 403],
    [{ Origin: "http://site.invalid" }, 403],
    [{ Origin: "null" }, 403],
    [{ "Content-Type": "text/plain" }, 415],
    [{ Cookie: "x".repeat(40_000) }, 431],
  ]) {
    assert.equal(
      (await evaluate("1", { headers })).status,
      status,
      Object.keys(headers)[0],
    );
  }
});

test("it has the page built in, and reads no file", async () => {
  const all = readdirSync(path.join(ROOT, "web/page"), { recursive: true });
  for (const name of all.filter((name) => /\.(js|css|html)$/.test(name))) {
    assert.equal((await fetch(server.url + name)).status, 200, name);
  }
  assert.equal(
    (await send("", { method: "GET", path: "/../Cargo.toml" })).status,
    404,
  );
  assert.match(
    (await evaluate('load("rules/clobber.rules")')).error,
    /does not read files/,
  );
  assert.equal(
    (
      await send({
        command: "eval",
        expression: 'load("a")(5)',
        files: { a: "upstar rules 1\ngame heaps\nmove take 1" },
      })
    ).result,
    "*",
  );
});

test("bad requests get their cause", async () => {
  assert.equal((await send("{")).status, 400);
  assert.equal((await send(" ".repeat(5 << 20))).status, 413);
  assert.match((await send([])).error, /no command/);
  assert.match(
    (await send({ command: "heap", ruleset: "nim", up_to: -1 })).error,
    /up_to must be/,
  );
  assert.deepEqual((await evaluate("↑ + x")).span, [4, 5]);
});

test("each request has a time and a memory limit", async () => {
  for (const [flags, kind] of [
    [["--time-limit", "0.3"], "time limit"],
    [["--memory-limit", "32M"], "memory limit"],
  ]) {
    const to = await serve(...flags);
    const report = await evaluate("domineering(9, 9)", { to });
    const next = await evaluate("1 + 1", { to });
    to.stop();
    assert.deepEqual([report.kind, next.result], [kind, "2"]);
  }
});

test("runaway requests block no others, and end when their askers leave", async () => {
  const controller = new AbortController();
  const runaway = () =>
    evaluate("domineering(9, 9)", { signal: controller.signal }).catch(
      () => "left",
    );
  const until = async (status) => {
    for (let tries = 0; (await evaluate("1")).status !== status; tries++) {
      assert.ok(tries < 400, `no ${status}`);
      await sleep(50);
    }
  };
  const runaways = Array.from({ length: 7 }, runaway);
  await sleep(500);
  assert.equal((await evaluate("1 + 1")).result, "2");
  runaways.push(runaway());
  await sleep(500);
  await until(503);
  controller.abort();
  await until(200);
  assert.deepEqual(new Set(await Promise.all(runaways)), new Set(["left"]));
});

test("memory stays bounded over 10,000 different requests", async () => {
  const sizes = [];
  for (let n = 1; n <= 10_000; n++) {
    const heap = `subtraction([1, ${n + 1}])(${n})`;
    const report = await evaluate(
      `outcome(${heap} + {${n}|{1|0}} + domineering(2, ${n % 8}))`,
    );
    assert.equal(report.kind, "outcome");
    if (n % 1000 === 0) sizes.push(memoryInUse());
  }
  assert.ok(
    Math.max(...sizes.slice(5)) < Math.max(...sizes.slice(0, 2)) + 30_000,
    `${sizes} kB`,
  );
});

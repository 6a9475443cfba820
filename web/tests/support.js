import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const UPSTAR =
  process.env.UPSTAR ?? path.join(ROOT, "target/debug/upstar");
const SITE = path.join(ROOT, "target/site");

export async function serve(...flags) {
  const child = spawn(UPSTAR, ["serve", "--port", "0", "--json", ...flags], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(child.stdout), "line");
  return {
    url: JSON.parse(line).url,
    pid: child.pid,
    stop: () => child.kill(),
  };
}

/** The static site, from a folder of a plain web server. */
export async function host() {
  const server = createServer(async (request, response) => {
    const name = request.url.replace(/^\/school\//, "") || "index.html";
    const type = {
      ".html": "text/html",
      ".js": "text/javascript",
      ".css": "text/css",
    }[path.extname(name)];
    const content = await readFile(path.join(SITE, name)).catch(() => null);
    response
      .writeHead(content ? 200 : 404, {
        "Content-Type": type ?? "application/octet-stream",
      })
      .end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/school/`,
    stop: () => server.close(),
  };
}

/** ENGINE is server, site or file. */
export function engine() {
  const alone = async () => ({
    url: pathToFileURL(path.join(SITE, "upstar.html")).href,
    stop() {},
  });
  return { server: serve, site: host, file: alone }[
    process.env.ENGINE ?? "server"
  ]();
}

export function browser() {
  const places = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) =>
      path.join(folder, name),
    ),
  );
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? places.find(existsSync),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

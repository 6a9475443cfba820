// Bundles CodeMirror into one module, under the licences of all that went into it. The bundle is
// committed, so that building upstar needs no npm. With --check, this only compares the two.

import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const BUNDLE = path.join(WEB, "page/vendor/codemirror.js");
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** The name, the version and the licence of the package in a folder. */
async function notice(folder) {
  const read = (name) => readFile(path.join(WEB, folder, name), "utf8");
  const { name, version } = JSON.parse(await read("package.json"));
  const licence = await read("LICENSE");
  return `${name} ${version}\n\n${licence.trim()}`;
}

async function bundle() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: WEB,
    entryPoints: ["bundle/codemirror.js"],
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    metafile: true,
    write: false,
  });
  const folders = Object.keys(metafile.inputs)
    .map((input) => input.match(PACKAGE_FOLDER)?.[0])
    .filter(Boolean);
  const notices = await Promise.all([...new Set(folders)].sort().map(notice));
  const heading = "Made by `npm run bundle`, from these packages.";
  const comment = [heading, ...notices].join("\n\n----\n\n");
  return `/*!\n${comment}\n*/\n${outputFiles[0].text}`;
}

const made = await bundle();
if (!process.argv.includes("--check")) {
  await writeFile(BUNDLE, made);
} else if (made !== (await readFile(BUNDLE, "utf8"))) {
  console.error(`${BUNDLE} is out of date. Run \`npm run bundle\` in ${WEB}.`);
  process.exitCode = 1;
}

// Showing what the engine reports.

import { box, button, download, h } from "./dom.js";

/** @typedef {import("./engine.js").Report} Report */

/** As an image, a picture can run no script. @param {string} svg @param {string} alt */
export const image = (svg, alt) =>
  h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

/** @param {string} svg @param {string} name */
export function figure(svg, name) {
  const save = () =>
    download(`${name.toLowerCase()}.svg`, svg, "image/svg+xml");
  return h(
    "figure",
    {},
    image(svg, name),
    button("Download SVG", save, {
      class: "quiet",
      "aria-label": `Download SVG: ${name}`,
    }),
  );
}

/** @param {string[]} columns @param {(string | HTMLElement)[][]} rows @param {string} kind */
export function table(columns, rows, kind = "") {
  const cell = (/** @type {string | HTMLElement} */ content) =>
    typeof content === "string" ? h("td", {}, content) : content;
  const head = h(
    "tr",
    {},
    ...columns.map((column) => h("th", { scope: "col" }, column)),
  );
  const body = rows.map((row) => h("tr", {}, ...row.map(cell)));
  return h(
    "div",
    { class: "scroll", tabindex: 0 },
    h("table", { class: kind }, h("thead", {}, head), h("tbody", {}, ...body)),
  );
}

/** @param {Report[]} all */
export function blocks(all) {
  return all.map((block) => {
    if (block.heading) return h("h3", {}, block.heading);
    if (block.claim)
      return h(
        "p",
        {},
        block.claim,
        " ",
        h("span", { class: "badge" }, block.scope),
      );
    if (block.lines) return h("pre", { tabindex: 0 }, block.lines.join("\n"));
    return block.columns
      ? table(block.columns, block.rows)
      : h("p", {}, block.paragraph);
  });
}

/** Those of some figures that are known. @param {Record<string, unknown>} all */
export function facts(all) {
  const known = Object.entries(all).filter(
    ([, value]) => value !== null && value !== undefined,
  );
  return h(
    "dl",
    {},
    ...known.map(([name, value]) =>
      h(
        "div",
        {},
        h("dt", {}, name),
        h("dd", { "data-fact": name }, String(value)),
      ),
    ),
  );
}

/** @param {string} title @param {import("./dom.js").Child[]} children */
export const card = (title, ...children) =>
  box("card", title && h("h2", {}, title), ...children);

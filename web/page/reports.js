// Showing what the engine reports.

import { box, button, download, h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./engine.js").Report} Report */

/**
 * @param {string} title It may be empty.
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return box("card", title && h("h2", {}, title), ...children);
}

/**
 * As an image, a picture can run no script.
 * @param {string} svg
 * @param {string} alt
 */
export function image(svg, alt) {
  return h("img", {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt,
  });
}

/**
 * A picture that can be downloaded.
 * @param {string} svg
 * @param {string} name
 */
export function figure(svg, name) {
  const save = () =>
    download(`${name.toLowerCase()}.svg`, svg, "image/svg+xml");
  const attributes = { class: "quiet", "aria-label": `Download SVG: ${name}` };
  return h(
    "figure",
    {},
    image(svg, name),
    button("Download SVG", save, attributes),
  );
}

/**
 * Text whose spaces matter. It takes the focus, so that the keyboard can scroll it.
 * @param {string} text
 */
export function preformatted(text) {
  return h("pre", { tabindex: 0 }, text);
}

/** @param {string | HTMLElement} content */
function cell(content) {
  return typeof content === "string" ? h("td", {}, content) : content;
}

/**
 * @param {string[]} columns
 * @param {(string | HTMLElement)[][]} rows Each cell is its text, or is made already.
 * @param {string} className
 */
export function table(columns, rows, className = "") {
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  const head = h("thead", {}, h("tr", {}, ...headings));
  const body = h(
    "tbody",
    {},
    ...rows.map((row) => h("tr", {}, ...row.map(cell))),
  );
  const whole = h("table", { class: className }, head, body);
  return h("div", { class: "scroll", tabindex: 0 }, whole);
}

/** @param {Report} block */
function blockElement(block) {
  if (block.heading) return h("h3", {}, block.heading);
  if (block.lines) return preformatted(block.lines.join("\n"));
  if (block.columns) return table(block.columns, block.rows);
  if (block.claim) {
    const scope = h("span", { class: "badge" }, block.scope);
    return h("p", {}, block.claim, " ", scope);
  }
  return h("p", {}, block.paragraph);
}

/**
 * The blocks of one of the engine's pages.
 * @param {Report[]} all
 */
export function blocks(all) {
  return all.map(blockElement);
}

/**
 * Those of some figures that are known, each under its name.
 * @param {Record<string, unknown>} all
 */
export function facts(all) {
  const list = h("dl");
  for (const [name, value] of Object.entries(all)) {
    if (value === null || value === undefined) continue;
    const figure = h("dd", { "data-fact": name }, String(value));
    list.append(h("div", {}, h("dt", {}, name), figure));
  }
  return list;
}

// What the scenes of the whole page do in the header, and in Sequences.

import { createHash } from "node:crypto";

export const GAME = "Heap game";
export const RULES = "The rule file my.rules";

/** A rule file of a subtraction game, whose period is one more than its largest take. */
export const takingUpTo = (most) =>
  `upstar rules 1\ngame heaps\nmove take t for t in 1..${most}\n`;

/** A comment for a rule file, of text that hardly compresses. */
export function noise(length) {
  const hash = createHash("shake256", { outputLength: length });
  return `# ${hash.digest("base64").slice(0, length)}\n`;
}

export const undoButton = (page) => page.locator("#undo");
export const redoButton = (page) => page.locator("#redo");
export const tab = (page, name) => page.getByRole("link", { name });
export const textBox = (page, name) => page.getByRole("textbox", { name });

export const viewIsOpen = (page, name) =>
  page.locator(`main.${name}`).waitFor();

export async function openView(page, title) {
  await tab(page, title).click();
  await viewIsOpen(page, title.toLowerCase());
}

/** Waits for a period, in any page. */
export function period(page, text) {
  const figure = page.locator('[aria-busy=false] [data-fact="Period"]');
  return figure.getByText(text, { exact: true }).waitFor();
}

/** Opens a link in a new tab, which has none of the first one's memory. */
export async function openElsewhere(page, url) {
  const other = await page.context().newPage();
  await other.goto(url);
  return other;
}

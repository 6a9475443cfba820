// What the scenes of Explore share.

const DOUBLE_TAP_GAP_MILLISECONDS = 200;

/** Waits until the editors and the solution are up to date. */
export function settled(page) {
  return page.waitForFunction(
    () =>
      document.querySelector("[aria-busy]") &&
      !document.querySelector("[aria-busy=true]"),
  );
}

/** Waits until the first part has this text, and all else has followed. */
export async function positionIs(page, text) {
  const isShown = (wanted) =>
    document.querySelector("input[aria-label=Position]")?.value === wanted;
  try {
    await page.waitForFunction(isShown, text);
  } catch (cause) {
    const shown = await positionText(page);
    throw new Error(`the position is ${shown}, and not ${text}`, { cause });
  }
  await settled(page);
}

export function positionText(page) {
  return page.getByRole("textbox", { name: "Position" }).first().inputValue();
}

/** Clicks a point of the graph editor's canvas. */
export function click(page, x, y) {
  return page.locator(".graph-canvas").click({ position: { x, y } });
}

export async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Taps one place twice, with time between for the page to be drawn again. */
export async function tapTwice(page, locator) {
  const { x, y } = await middleOf(locator);
  await page.touchscreen.tap(x, y);
  await page.waitForTimeout(DOUBLE_TAP_GAP_MILLISECONDS);
  await page.touchscreen.tap(x, y);
}

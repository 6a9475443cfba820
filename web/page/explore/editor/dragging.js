// Moving a vertex by mouse, by touch or by the arrow keys.

/** @typedef {import("./places.js").Point} Point */

/** A pointer that moves fewer pixels is making a click. */
const LEAST_DRAG = 6;
const KEY_STEP = 10;

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -KEY_STEP, y: 0 },
  ArrowRight: { x: KEY_STEP, y: 0 },
  ArrowUp: { x: 0, y: -KEY_STEP },
  ArrowDown: { x: 0, y: KEY_STEP },
};

/**
 * Offsets are from where the element was before, in the canvas's units.
 * @typedef {object} DragListeners
 * @property {() => number} scale How many of those units a pixel is.
 * @property {(offset: Point) => void} onDrag The pointer is still down.
 * @property {(offset: Point) => void} onDrop
 * @property {(offset: Point) => void} onNudge
 */

/**
 * @param {HTMLElement} element
 * @param {DragListeners} listeners
 */
export function makeDraggable(element, { scale, onDrag, onDrop, onNudge }) {
  /** @type {PointerEvent | undefined} */
  let press;
  let isDragged = false;

  /** @type {(from: PointerEvent, to: PointerEvent) => Point} */
  const offsetOf = (from, to) => ({
    x: (to.clientX - from.clientX) * scale(),
    y: (to.clientY - from.clientY) * scale(),
  });

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = event;
    isDragged = false;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const offset = offsetOf(press, event);
    isDragged ||= Math.hypot(offset.x, offset.y) >= LEAST_DRAG * scale();
    if (isDragged) onDrag(offset);
  });
  element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    if (isDragged) onDrop(offsetOf(press, event));
    press = undefined;
  });
  element.addEventListener("pointercancel", () => {
    if (isDragged) onDrag({ x: 0, y: 0 });
    press = undefined;
  });
  // Otherwise Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
  element.addEventListener("touchmove", (event) => {
    if (isDragged && event.cancelable) event.preventDefault();
  });
  element.addEventListener("keydown", (event) => {
    const offset = ARROWS[event.key];
    if (!offset) return;
    event.preventDefault();
    onNudge(offset);
  });
}

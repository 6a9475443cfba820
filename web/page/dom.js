// Making elements. Text only ever goes in as text.

/**
 * A child that is false, null, undefined or empty is left out.
 * @typedef {Node | string | null | undefined | false} Child
 */

/**
 * A function under a name like `onclick` is a listener.
 * @typedef {string | number | boolean | undefined | ((event: any) => unknown)} Attribute
 * @typedef {Record<string, Attribute>} Attributes
 */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const FOCUSABLE =
  ":is(button, input, select, textarea):enabled, summary, [tabindex]";
export const TYPING_PAUSE_MILLISECONDS = 350;
const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };
/** The browser has so long to save a download. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      // ARIA spells out true and false. Other attributes are there or not.
      element.setAttribute(name, String(value));
    } else if (value) {
      element.setAttribute(name, "");
    }
  }
  element.append(...present(children));
  return element;
}

/**
 * An element of HTML.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * An element of SVG.
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return build(
    document.createElementNS(SVG_NAMESPACE, tag),
    attributes,
    children,
  );
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export function box(className, ...children) {
  return h("div", { class: className }, ...children);
}

/** @param {string} text */
export function note(text) {
  return h("p", { class: "note" }, text);
}

/**
 * What a control is known by when it is drawn again.
 * @param {Element} control
 */
function keyOf(control) {
  return control.getAttribute("data-key") ?? control.textContent;
}

/**
 * Replaces what an element holds. If the focus was inside, it goes to the control with the same
 * key, or else to the first of its class, or to the first of all.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused && parent.contains(focused) ? keyOf(focused) : null;
  const sort = focused?.getAttribute("class");
  parent.replaceChildren(...present(children));
  if (key === null) return;

  const controls = /** @type {HTMLElement[]} */ ([
    ...parent.querySelectorAll(FOCUSABLE),
  ]);
  const successor =
    controls.find((control) => keyOf(control) === key) ??
    controls.find((control) => control.getAttribute("class") === sort) ??
    controls[0];
  successor?.focus({ preventScroll: true });
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  control.dataset.key ??= label;
  return h("label", {}, h("span", {}, label), control);
}

/**
 * A box of text, which reports a change when the typing pauses or Enter is pressed. With the
 * attribute `rows` it has several lines.
 * @param {string} value
 * @param {(text: string) => unknown} onChange
 * @param {Attributes} attributes
 */
export function textBox(value, onChange, attributes = {}) {
  const all = {
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    ...attributes,
  };
  const control = attributes.rows ? h("textarea", all) : h("input", all);
  control.value = value;

  /** It runs while there is a change to report. */
  let timer = 0;
  function report() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    if (control.isConnected) onChange(control.value);
  }
  control.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(report, TYPING_PAUSE_MILLISECONDS);
  });
  control.addEventListener("change", report);
  return control;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkBox(label, checked, onChange) {
  const control = h("input", { type: "checkbox", checked, "data-key": label });
  control.addEventListener("change", () => onChange(control.checked));
  return h("label", { class: "check" }, control, label);
}

/**
 * Buttons of which one is down.
 * @param {string} legend
 * @param {Record<string, string>} labels The label for each key.
 * @param {string} chosen
 * @param {(key: string) => unknown} onChange
 */
export function choice(legend, labels, chosen, onChange) {
  const buttons = Object.entries(labels).map(([key, label], index) => {
    function press() {
      if (buttons[index].getAttribute("aria-pressed") === "true") return;
      for (const [place, other] of buttons.entries()) {
        other.setAttribute("aria-pressed", String(place === index));
      }
      onChange(key);
    }
    return button(label, press, { "aria-pressed": key === chosen });
  });
  return h("fieldset", {}, h("legend", {}, legend), box("row", ...buttons));
}

/** The last tap or click that `singleTap` let through. */
let lastTap = { time: -Infinity, x: 0, y: 0 };

/**
 * A listener for a click that must not happen twice by accident, such as a move. It passes over
 * the second half of a double tap, even if that lands on a control which has just been drawn.
 * @param {() => unknown} action
 * @returns {(event?: MouseEvent) => void}
 */
export function singleTap(action) {
  return (event) => {
    // A click that comes from the keyboard has no count.
    if (event?.detail) {
      const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
      const distance = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y);
      const isSoon = tap.time - lastTap.time < DOUBLE_TAP.milliseconds;
      if (isSoon && distance < DOUBLE_TAP.pixels) return;
      lastTap = tap;
    }
    action();
  };
}

/**
 * Where a click was, in a picture's own coordinates.
 * @param {SVGSVGElement} picture
 * @param {MouseEvent} event
 */
export function clickedPoint(picture, event) {
  const onScreen = new DOMPoint(event.clientX, event.clientY);
  return onScreen.matrixTransform(picture.getScreenCTM()?.inverse());
}

/**
 * Has the browser save some text as a file.
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/**
 * The whole numbers from 0 up to, but without, `length`.
 * @param {number} length
 */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

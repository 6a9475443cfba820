// Making elements. Text only ever goes in as text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
const present = (children) =>
  /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value !== undefined)
      element.setAttribute(name, String(value));
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Child[]} children */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Child[]} children */
export function shape(tag, attributes = {}, ...children) {
  return build(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** @param {string} kind @param {Child[]} children */
export const box = (kind, ...children) =>
  h("div", { class: kind }, ...children);

/** @param {string} text */
export const note = (text) => h("p", { class: "note" }, text);

/**
 * Replaces what an element holds. If the focus was inside, it goes to the control with the same name, or to the first.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const name = (/** @type {Element} */ control) =>
    control.getAttribute("data-key") ?? control.textContent;
  const focused = document.activeElement;
  const wanted = focused && parent.contains(focused) && name(focused);
  parent.replaceChildren(...present(children));
  if (wanted === false || wanted === null) return;
  const controls = /** @type {HTMLElement[]} */ ([
    ...parent.querySelectorAll(
      "button:enabled, input, select, textarea, [tabindex]",
    ),
  ]);
  (controls.find((control) => name(control) === wanted) ?? controls[0])?.focus({
    preventScroll: true,
  });
}

/** @param {string} text @param {() => unknown} onclick @param {Attributes} more */
export const button = (text, onclick, more = {}) =>
  h("button", { type: "button", onclick, ...more }, text);

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  control.dataset.key ??= label;
  return h("label", {}, h("span", {}, label), control);
}

/**
 * A box of text, which reports a change when the typing pauses or Enter is pressed.
 * @param {string} value @param {(text: string) => unknown} change @param {Attributes} more
 */
export function textBox(value, change, more = {}) {
  const plain = {
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    ...more,
  };
  const control = more.rows ? h("textarea", plain) : h("input", plain);
  let timer = 0;
  const report = () => {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    if (control.isConnected) change(control.value);
  };
  control.value = value;
  control.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(report, 350);
  });
  control.addEventListener("change", report);
  return control;
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function checkBox(label, checked, change) {
  /** @type {HTMLInputElement} */
  const control = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: () => change(control.checked),
  });
  return h("label", { class: "check" }, control, label);
}

/**
 * Buttons of which one is down.
 * @param {string} legend @param {Record<string, string>} labels @param {string} chosen @param {(key: string) => unknown} change
 */
export function choice(legend, labels, chosen, change) {
  const buttons = Object.entries(labels).map(([key, label], index) => {
    const press = () => {
      buttons.forEach((other, place) =>
        other.setAttribute("aria-pressed", String(place === index)),
      );
      change(key);
    };
    return button(label, press, { "aria-pressed": key === chosen });
  });
  return h("fieldset", {}, h("legend", {}, legend), box("row", ...buttons));
}

/** @param {string} name @param {string} text @param {string} type */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

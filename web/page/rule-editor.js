// The editor of the user's own rule file.

import { textControl } from "./controls.js";

/** The name under which the user's own rule file is loaded. */
export const RULE_FILE = "my.rules";

export const SAMPLE_RULES = `upstar rules 1
name No repeats
about Take up to four counters, but not as many as were taken last.
game heaps
memory last = 0
move take t for t in 1..4 if t != last remember last = t
`;

/** @param {import("./store.js").Store<any>} store Its state has the text as `rules`. */
export function ruleEditor(store) {
  const element = textControl(
    store,
    `The rule file ${RULE_FILE}`,
    (state) => state.rules,
    (rules) => store.change({ rules }, "rules"),
    { rows: 9 },
  );

  /** @param {import("./engine.js").Report | undefined} failure */
  function markFault(failure) {
    const isAtFault = failure?.error.includes(RULE_FILE) ?? false;
    const control = element.querySelector("textarea");
    control?.setAttribute("aria-invalid", String(isAtFault));
  }

  return { element, markFault };
}

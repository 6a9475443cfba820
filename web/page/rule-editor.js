// The editor of the rule file, with line numbers and a mark on the line at fault.

import { box, h, TYPING_PAUSE_MILLISECONDS } from "./dom.js";
import { faultyLine, markLine } from "./faulty-line.js";
import { replacement } from "./replacement.js";
import {
  Annotation,
  EditorView,
  history,
  historyKeymap,
  keymap,
  lineNumbers,
  standardKeymap,
} from "./vendor/codemirror.js";

/** @typedef {import("./engine.js").Report} Report */

export const RULE_FILE = "my.rules";

export const SAMPLE_RULES = `upstar rules 1
name No repeats
about Take up to four counters, but not as many as were taken last.
game heaps
memory last = 0
move take t for t in 1..4 if t != last remember last = t
`;

/** @param {string} expression */
export function loadsRuleFile(expression) {
  return expression.includes(RULE_FILE);
}

const LABEL = `The rule file ${RULE_FILE}`;

/** It marks a change that came from the store, and so need not go back there. */
const fromStore = Annotation.define();

/**
 * The line of the rule file in which a failure lies, if it does.
 * @param {Report | undefined} failure
 * @returns {number | undefined}
 */
function lineAtFault(failure) {
  const place = failure?.place;
  // A fault that shows only in play names no file, and the page has just the one.
  const isInRuleFile = place && (place.file ?? RULE_FILE) === RULE_FILE;
  return isInRuleFile ? place.line : undefined;
}

/**
 * An editor of the state's field `rules`. It watches the store until the view is left, so a view
 * makes it once.
 * @template {{rules: string}} State
 * @param {import("./store.js").Store<State>} store
 */
export function ruleEditor(store) {
  /** It runs while there is typing that the store has not had. */
  let timer = 0;

  function dropTyping() {
    clearTimeout(timer);
    timer = 0;
  }

  function commitTyping() {
    if (!timer) return;
    dropTyping();
    const rules = editor.state.doc.toString();
    store.change(/** @type {Partial<State>} */ ({ rules }));
  }

  const awaitPause = EditorView.updateListener.of((update) => {
    const isTyped = update.transactions.some(
      (change) => change.docChanged && !change.annotation(fromStore),
    );
    if (!isTyped) return;
    dropTyping();
    timer = window.setTimeout(commitTyping, TYPING_PAUSE_MILLISECONDS);
  });

  const editor = new EditorView({
    doc: store.state.rules,
    extensions: [
      lineNumbers(),
      faultyLine,
      history(),
      // Neither binds Tab, which therefore moves on to the next control.
      keymap.of([...standardKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": LABEL }),
      EditorView.domEventObservers({ blur: commitTyping }),
      awaitPause,
    ],
  });

  store.watch(
    (state) => state.rules,
    (rules) => {
      const shown = editor.state.doc.toString();
      // The editor has only one kind of line break.
      const wanted = editor.state.toText(rules).toString();
      if (shown === wanted) return;
      dropTyping();
      // With only the difference replaced, the caret and the scroll stay where they are.
      editor.dispatch({
        changes: replacement(shown, wanted),
        annotations: fromStore.of(true),
      });
    },
  );
  store.whenLeft(() => {
    dropTyping();
    editor.destroy();
  });

  const caption = h("span", { "aria-hidden": true }, LABEL);
  return {
    element: box("rule-editor", caption, editor.dom),
    /**
     * Marks the line at fault, or none if there is no failure or it lies elsewhere.
     * @param {Report | undefined} failure
     */
    markFault: (failure) => markLine(editor, lineAtFault(failure)),
  };
}

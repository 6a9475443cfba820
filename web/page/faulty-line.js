// An extension of CodeMirror that marks one line as faulty, in the text and in the gutter.

import {
  Decoration,
  EditorView,
  gutterLineClass,
  GutterMarker,
  RangeSet,
  StateEffect,
  StateField,
} from "./vendor/codemirror.js";

/** Where the mark is if no line has it. */
const NOWHERE = -1;

const LINE = Decoration.line({ class: "faulty" });
const NUMBER = new (class extends GutterMarker {
  elementClass = "faulty";
})();

/** @type {ReturnType<typeof StateEffect.define<number>>} */
const moveMark = StateEffect.define();

/** The offset at which the marked line starts. It follows its line through edits. */
export const faultyLine = StateField.define({
  create: () => NOWHERE,

  update(start, { effects, changes, newDoc }) {
    const moved = effects.find((effect) => effect.is(moveMark));
    if (moved) return moved.value;
    if (start === NOWHERE) return NOWHERE;
    return newDoc.lineAt(changes.mapPos(start, 1)).from;
  },

  provide: (field) => [
    EditorView.decorations.from(field, (start) =>
      start === NOWHERE ? Decoration.none : Decoration.set(LINE.range(start)),
    ),
    gutterLineClass.from(field, (start) =>
      start === NOWHERE ? RangeSet.empty : RangeSet.of(NUMBER.range(start)),
    ),
    EditorView.contentAttributes.from(field, (start) => ({
      "aria-invalid": String(start !== NOWHERE),
    })),
  ],
});

/**
 * @param {EditorView} editor
 * @param {number | undefined} line It is counted from 1. Without one, the mark is cleared.
 */
export function markLine(editor, line) {
  const { doc } = editor.state;
  const start = line ? doc.line(Math.min(line, doc.lines)).from : NOWHERE;
  editor.dispatch({ effects: moveMark.of(start) });
  if (start === NOWHERE || editor.hasFocus) return;

  // CodeMirror's own scrolling would move the whole page too.
  const { scrollDOM } = editor;
  const { top } = editor.lineBlockAt(start);
  scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
}

// All that the page uses of CodeMirror. `npm run bundle` makes page/vendor/codemirror.js of it.

export { history, historyKeymap, standardKeymap } from "@codemirror/commands";
export {
  Annotation,
  EditorState,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
export {
  Decoration,
  EditorView,
  gutterLineClass,
  GutterMarker,
  keymap,
  lineNumbers,
} from "@codemirror/view";

// Where a Go record comes from: a file, a drop or pasted text, and which of its games.

import { box, button, field, fill, h, note, range, textBox } from "../dom.js";
import { Job } from "../job.js";
import { replacement } from "../replacement.js";
import { FRESH_GAME, reanalyse } from "./state.js";

/** @typedef {import("./state.js").Source} Source */
/** @typedef {import("./state.js").Store} Store */

const LARGEST_FILE = 1 << 20;
/** A change to more characters than this makes another game, which has no marks yet. */
const LONGEST_CORRECTION = 16;
const TOO_LARGE = "the record has more than 1 MB, which is the limit here";

/**
 * Lets a file be dropped on an element.
 * @param {HTMLElement} target
 * @param {(file: File | undefined) => void} onDrop
 */
function acceptDrops(target, onDrop) {
  /** @param {DragEvent} event */
  function handle(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") onDrop(event.dataTransfer.files[0]);
  }
  target.addEventListener("dragover", handle);
  target.addEventListener("dragleave", handle);
  target.addEventListener("drop", handle);
}

/**
 * A record as it is shown for editing. Only the engine knows the older encodings, and to edit a
 * wrong reading of one could change the moves. So such a file is not shown.
 * @param {Source} source
 */
function textOf({ record, bytes }) {
  if (!bytes) return record;
  const codes = Uint8Array.from(record, (byte) => byte.charCodeAt(0));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(codes);
  } catch {
    return "";
  }
}

/**
 * Whether a text is the same game as an old one, with a small correction.
 * @param {string} old
 * @param {string} text
 */
function isCorrection(old, text) {
  const { from, to, insert } = replacement(old, text);
  return (
    Math.max(to - from, insert.length) <= LONGEST_CORRECTION &&
    text.length > 2 * LONGEST_CORRECTION
  );
}

/**
 * The menu of a file's games, which is there only if it has several.
 * @param {Store} store
 */
function gameMenu(store) {
  const menu = h("select");
  const holder = box("stack");
  const listing = new Job(holder);
  menu.addEventListener("change", () =>
    store.change({ ...FRESH_GAME, game: Number(menu.value) }),
  );
  store.watch(
    ({ game }) => game,
    (game) => (menu.value = String(game)),
  );

  /** @param {import("../engine.js").Report} collection */
  function show({ games, titles }) {
    if (games === 1) return;
    const options = range(titles.length).map((index) =>
      h(
        "option",
        { value: index + 1 },
        `${index + 1}. ${titles[index] || "A game with no name"}`,
      ),
    );
    fill(menu, ...options);
    menu.value = String(store.state.game);
    fill(
      holder,
      field(`Game (the file has ${games})`, menu),
      titles.length < games &&
        note(`Only the first ${titles.length} are listed.`),
    );
  }

  /** @param {Source} source */
  function list(source) {
    fill(holder);
    // The request for the board tells of any fault in the file itself.
    listing.run(
      { command: "go", ...source, list_games: true },
      show,
      (failure) => {
        if (failure.kind === "input") listing.cancel();
      },
    );
  }

  store.watch(({ record, bytes }) => ({ record, bytes }), list);
  return [holder, listing.status];
}

/**
 * @param {HTMLElement} main A file may be dropped anywhere on it.
 * @param {Store} store
 */
export function sourceControls(main, store) {
  const opening = new Job();

  /**
   * @param {Source} source
   * @param {string} gesture
   */
  function load(source, gesture = "") {
    opening.cancel();
    store.change({ ...source, ...FRESH_GAME }, gesture);
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    if (file.size > LARGEST_FILE) return opening.refuse(TOO_LARGE);
    const buffer = await file.arrayBuffer().catch(() => undefined);
    if (!buffer) return opening.refuse("the file could not be read");
    const characters = Array.from(new Uint8Array(buffer), (byte) =>
      String.fromCharCode(byte),
    );
    load({ record: characters.join(""), bytes: true });
  }

  /** @param {string} record */
  function paste(record) {
    if (new Blob([record]).size > LARGEST_FILE) {
      opening.refuse(TOO_LARGE);
    } else if (isCorrection(textOf(store.state), record)) {
      reanalyse(store, { record, bytes: false }, "typing");
    } else {
      load({ record, bytes: false }, "typing");
    }
  }

  const picker = h("input", {
    type: "file",
    accept: ".sgf,.txt",
    hidden: true,
  });
  picker.addEventListener("change", async () => {
    await open(picker.files?.[0]);
    // Otherwise the same file could not be chosen again.
    picker.value = "";
  });
  acceptDrops(main, open);

  const recordBox = textBox("", paste, { rows: 2 });
  store.watch(
    ({ record, bytes }) => ({ record, bytes }),
    (source) => {
      opening.cancel();
      const text = textOf(source);
      recordBox.placeholder = source.bytes
        ? "The file is open. It is not in UTF-8, so it cannot be edited here."
        : "";
      // To set the text that is there already would move the caret.
      if (recordBox.value !== text) recordBox.value = text;
    },
  );

  return [
    box(
      "row",
      button("Open an SGF file", () => picker.click(), { class: "primary" }),
      note("or drop one on the page"),
      picker,
    ),
    field("Or paste SGF or a forum's diagram", recordBox),
    ...gameMenu(store),
    opening.status,
  ];
}

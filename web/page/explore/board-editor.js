// Drawing a board. The engine says which symbols there are.

import { box, button, fill, h, note, range } from "../dom.js";

/** @type {Record<string, string>} */
const OWNERS = { left: "Left's", right: "Right's", either: "either's" };
const MOST_SQUARES = 400;

/**
 * @param {import("../engine.js").Report} diagram
 * @param {(board: string) => void} onChange
 */
export function boardEditor(diagram, onChange) {
  /**
   * What a square can hold, the empty one first. A click gives it the next.
   * @type {{symbol: string, kind: string}[]}
   */
  const symbols = diagram.symbols;
  /** @type {string} */
  const board = diagram.board;
  let rows = board.split("|").map((row) => [...row]);
  /** The one square that Tab stops at, counted row after row. */
  let cursor = 0;
  const editor = box("stack");
  const width = () => rows[0].length;

  function commit() {
    draw();
    onChange(rows.map((row) => row.join("")).join("|"));
  }

  /**
   * @param {string} label
   * @param {number} newHeight
   * @param {number} newWidth
   */
  function resizeButton(label, newHeight, newWidth) {
    function resize() {
      rows = range(newHeight).map((row) =>
        range(newWidth).map(
          (column) => rows[row]?.[column] ?? symbols[0].symbol,
        ),
      );
      cursor = 0;
      commit();
    }
    const disabled =
      newHeight < 1 || newWidth < 1 || newHeight * newWidth > MOST_SQUARES;
    return button(label, resize, { disabled });
  }

  /**
   * @param {string} symbol
   * @param {number} index
   */
  function square(symbol, index) {
    const row = Math.floor(index / width());
    const column = index % width();
    const place = symbols.findIndex((known) => known.symbol === symbol);
    const kind = symbols[place]?.kind ?? "empty";
    function cycle() {
      rows[row][column] = symbols[(place + 1) % symbols.length].symbol;
      cursor = index;
      commit();
    }
    return button(kind === "empty" ? "" : symbol, cycle, {
      class: `square ${kind}`,
      tabindex: index === cursor ? 0 : -1,
      "data-key": index,
      "aria-label": `Row ${row + 1}, column ${column + 1}: ${OWNERS[kind] ?? kind}`,
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLElement[]} squares
   */
  function moveCursor(event, squares) {
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -width(),
      ArrowDown: width(),
    }[event.key];
    const from = squares.findIndex((square) => square === event.target);
    if (!step || !squares[from + step]) return;
    event.preventDefault();
    squares[cursor].tabIndex = -1;
    cursor = from + step;
    squares[cursor].tabIndex = 0;
    squares[cursor].focus();
  }

  function draw() {
    const squares = rows.flat().map(square);
    const attributes = {
      class: "squares scroll",
      role: "group",
      "aria-label": "The board",
      style: `grid-template-columns: repeat(${width()}, minmax(1.7rem, 2.75rem))`,
    };
    const grid = h("div", attributes, ...squares);
    grid.addEventListener("keydown", (event) => moveCursor(event, squares));
    const sizes = box(
      "row sizes",
      resizeButton("+ row", rows.length + 1, width()),
      resizeButton("− row", rows.length - 1, width()),
      resizeButton("+ column", rows.length, width() + 1),
      resizeButton("− column", rows.length, width() - 1),
    );
    fill(editor, grid, sizes, note("Click a square to change it."));
  }

  draw();
  return editor;
}

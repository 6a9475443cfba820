// Drawing a board. The engine says which symbols there are.

import { box, button, fill, h, note } from "./dom.js";

const NAMES = /** @type {Record<string, string>} */ ({
  left: "Left's",
  right: "Right's",
  either: "either's",
});
const MOST_SQUARES = 400;

/** @param {import("./engine.js").Report} diagram @param {(board: string) => void} change */
export function boardEditor({ board, symbols }, change) {
  /** @type {string[][]} */
  let rows = board.split("|").map((/** @type {string} */ row) => [...row]);
  let [cursor, editor] = [0, box("stack")];
  const blank = symbols[0].symbol;

  function commit() {
    draw();
    change(rows.map((row) => row.join("")).join("|"));
  }

  /** @param {number} down @param {number} across */
  function resizer(down, across) {
    const [height, width] = [rows.length + down, rows[0].length + across];
    const resize = () => {
      rows = Array.from({ length: height }, (_, row) =>
        Array.from(
          { length: width },
          (_, column) => rows[row]?.[column] ?? blank,
        ),
      );
      cursor = 0;
      commit();
    };
    const label = `${down + across > 0 ? "+" : "−"} ${down ? "row" : "column"}`;
    return button(label, resize, {
      disabled: height < 1 || width < 1 || height * width > MOST_SQUARES,
    });
  }

  /** @param {string} symbol @param {number} index */
  function square(symbol, index) {
    const [row, column] = [
      Math.floor(index / rows[0].length),
      index % rows[0].length,
    ];
    const place = symbols.findIndex(
      (/** @type {{symbol: string}} */ known) => known.symbol === symbol,
    );
    const kind = symbols[place]?.kind ?? "empty";
    const cycle = () => {
      [rows[row][column], cursor] = [
        symbols[(place + 1) % symbols.length].symbol,
        index,
      ];
      commit();
    };
    return button(kind === "empty" ? "" : symbol, cycle, {
      class: `square ${kind}`,
      tabindex: index === cursor ? 0 : -1,
      "data-key": index,
      "aria-label": `Row ${row + 1}, column ${column + 1}: ${NAMES[kind] ?? kind}`,
    });
  }

  function draw() {
    const squares = rows.flat().map(square);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const step = {
        ArrowLeft: -1,
        ArrowRight: 1,
        ArrowUp: -rows[0].length,
        ArrowDown: rows[0].length,
      }[event.key];
      const from = squares.findIndex((square) => square === event.target);
      if (!step || !squares[from + step]) return;
      event.preventDefault();
      [squares[cursor].tabIndex, cursor] = [-1, from + step];
      squares[cursor].tabIndex = 0;
      squares[cursor].focus();
    };
    const style = `grid-template-columns: repeat(${rows[0].length}, minmax(1.7rem, 2.75rem))`;
    fill(
      editor,
      h(
        "div",
        {
          class: "squares scroll",
          role: "group",
          "aria-label": "The board",
          style,
          onkeydown,
        },
        ...squares,
      ),
      box(
        "row sizes",
        resizer(1, 0),
        resizer(-1, 0),
        resizer(0, 1),
        resizer(0, -1),
      ),
      note("Click a square to change it."),
    );
  }

  draw();
  return editor;
}

// Classroom: counters on a table, with hints, the table and the reasons kept back until they are asked for.

import {
  box,
  button,
  choice,
  download,
  field,
  fill,
  h,
  note,
  textBox,
} from "./dom.js";
import { Job } from "./engine.js";
import { outcomeTable } from "./outcome-table.js";
import { blocks, card } from "./reports.js";

/** @typedef {import("./engine.js").Report} Report */

const [MOST_PILES, MOST_COUNTERS, LONGEST_TABLE, WIDEST_TABLE] = [
  6, 100, 40, 6,
];
const PANELS = {
  table: "Table",
  why: "Why?",
  strategy: "Test my strategy",
  change: "Change one rule",
  worksheet: "Worksheet",
};

const start = {
  game: "piles",
  piles: "14",
  target: "21",
  takes: "1, 2, 3",
  ending: "wins",
  opponent: "computer",
  first: "left",
  seed: 1,
  lines: /** @type {string[]} */ ([]),
  panel: "",
  guesses: "",
  strategy: "always take the most",
  newTakes: "1, 2, 3, 4",
  newEnding: "wins",
  sheet: 1,
};

/** Whole numbers as people list them, with runs like 1-4; or nothing, if that is not what this is. @param {string} text */
function numbers(text) {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s*(\.\.+|-|–|\bto\b)\s*/g, "-")
    .split(/[\s,;]+|\bor\b|\band\b/)
    .filter(Boolean);
  const runs = words.map((word) =>
    word
      .match(/^(\d{1,3})(?:-(\d{1,3}))?$/)
      ?.slice(1)
      .map((end, _, ends) => Number(end ?? ends[0])),
  );
  if (
    runs.some(
      (run) => !run || run[0] < 1 || run[0] > run[1] || run[1] > MOST_COUNTERS,
    )
  )
    return [];
  return /** @type {number[][]} */ (runs).flatMap(([from, to]) =>
    Array.from({ length: to - from + 1 }, (_, step) => from + step),
  );
}

/** The expressions for a game, or why there are none. @param {typeof start} state */
function describe({ game, piles, target, takes, ending }) {
  const [isTarget, isAny] = [game === "target", /^\s*(any|all)/i.test(takes)];
  const sizes = numbers(isTarget ? target : piles);
  const steps = isAny ? numbers(`1-${sizes[0]}`) : numbers(takes);
  const under = (/** @type {string} */ text) =>
    ending === "loses" ? `misere(${text})` : text;
  const rules = isAny ? "nim" : `subtraction([${steps.join(", ")}])`;
  const at = (/** @type {(string | number)[]} */ place) =>
    under(
      isTarget
        ? `target(${sizes[0]}, [${steps.join(", ")}], total=${place[0]})`
        : `${rules}(${place.join(", ")})`,
    );
  const fault =
    !sizes.length || sizes.length > (isTarget ? 1 : MOST_PILES)
      ? `give ${isTarget ? "one target" : `up to ${MOST_PILES} piles, each`} from 1 to ${MOST_COUNTERS}`
      : !steps.length &&
        `give the allowed moves like 1, 2, 3 or 1-4, each up to ${MOST_COUNTERS}; or write any`;
  const family = under(isTarget ? `target(n, [${steps.join(", ")}])` : rules);
  return {
    isTarget,
    sizes,
    at,
    family,
    position: at(isTarget ? [0] : sizes),
    fault,
  };
}

/** @param {number} count @param {number} places */
function counters(count, places) {
  const five = (/** @type {number} */ first) =>
    box(
      "five",
      ...Array.from({ length: Math.min(5, places - first) }, (_, index) =>
        box(first + index < count ? "counter" : "counter gone"),
      ),
    );
  return box(
    "counters",
    ...Array.from({ length: Math.ceil(places / 5) }, (_, index) =>
      five(5 * index),
    ),
  );
}

/** @param {HTMLElement} main @param {typeof start} state @param {() => void} save */
function mount(main, state, save) {
  const [setup, top, tabs, controls, answer] = [
    box("card"),
    box("card"),
    box("row"),
    box("stack"),
    box("stack"),
  ];
  const [playing, asking, saving] = [new Job(top), new Job(answer), new Job()];
  /** What "Why?" explains: the counters as they lie, or once the game is over its start. */
  let standing = "";
  const request = () => ({
    command: "play",
    position: describe(state).position,
    first: state.first,
    seed: state.seed,
    friend: state.opponent === "friend",
    lines: state.lines,
  });
  const who = (/** @type {string} */ player) =>
    state.opponent === "friend"
      ? `Player ${player === state.first ? 1 : 2}`
      : player === "left"
        ? "You"
        : "The computer";

  /** @param {string} [line] */
  function play(line) {
    if (line) state.lines.push(line);
    save();
    const { fault } = describe(state);
    if (fault) playing.refuse(fault);
    else playing.run(request(), showGame);
  }

  /** @param {Partial<typeof start>} change */
  function newGame(change) {
    Object.assign(
      state,
      { lines: [], seed: Math.floor(Math.random() * 1e6) },
      change,
    );
    standing = "";
    play();
    openPanel();
  }

  /** @param {Report} game */
  function showGame(game) {
    const { isTarget, sizes, at, position } = describe(state);
    const before = standing;
    standing = game.over ? position : at(game.numbers);
    if (state.panel === "why" && standing !== before) askPanel();
    const short = (/** @type {string} */ move) =>
      move.replace(/^part \d+: /, "");
    const pile = (/** @type {number} */ count, /** @type {number} */ index) => {
      const moves = game.moves.filter(
        (/** @type {Report} */ { part }) => part === index + 1,
      );
      const offer = (/** @type {Report} */ { move }) =>
        button(
          moves.length > 6 ? short(move).replace(/\D+/, "") : short(move),
          () => play(move),
          {
            "aria-label": move.replace("part", "pile"),
            "data-key": move,
          },
        );
      return box(
        "pile",
        h("strong", {}, isTarget ? `${count} of ${sizes[0]}` : String(count)),
        counters(count, sizes[index]),
        box("row", ...moves.map(offer)),
      );
    };
    const name = who(game.over ? game.winner : game.to_move);
    const headline = game.over
      ? `${name} win${name === "You" ? "" : "s"}!`
      : name === "You"
        ? "Your turn"
        : `${name} to move`;
    const last = game.played
      .slice(-2)
      .map(
        (/** @type {Report} */ { player, move }) =>
          `${who(player)}: ${move.replace("part", "pile")}.`,
      );
    const isHint = state.lines.at(-1) === "hint";
    const words =
      game.blocks
        .flatMap((/** @type {Report} */ block) => block.paragraph ?? [])
        .at(-1) ?? "";
    const record = () =>
      saving.run({ ...request(), record: true }, (report) =>
        download("lesson.json", report.record, "application/json"),
      );
    const project = () => {
      main.classList.toggle("projector");
      showGame(game);
    };
    fill(
      top,
      box(
        "row",
        h("h2", { class: "verdict grow", "aria-live": "polite" }, headline),
        note(
          `Whoever moves last ${state.ending === "loses" ? "loses" : "wins"}.`,
        ),
      ),
      box("table-top", ...game.numbers.map(pile)),
      last.length > 0 && h("p", {}, last.join(" ")),
      (isHint || (game.over && state.opponent !== "friend")) &&
        h(
          "p",
          { class: "working" },
          words.replaceAll("part ", "pile ").replace("type why", "ask Why?"),
        ),
      box(
        "row",
        button("New game", () => newGame({}), {
          class: game.over ? "primary" : "",
        }),
        button("Undo", () => play("undo"), {
          disabled: !game.played.some(
            (/** @type {Report} */ { player }) =>
              who(player) !== "The computer",
          ),
        }),
        button("Hint", () => play("hint"), { disabled: game.over || isHint }),
        button("Projector", project, {
          "aria-pressed": main.classList.contains("projector"),
        }),
        button("Download the record", record, { class: "quiet" }),
      ),
    );
  }

  function askTable() {
    const { isTarget, sizes, at } = describe(state);
    const upTo = (/** @type {number} */ last) =>
      Array.from({ length: last + 1 }, (_, n) => n);
    const [wide, high] = sizes.map((size) => Math.min(size, WIDEST_TABLE));
    const places =
      sizes.length === 2
        ? upTo(wide).flatMap((a) => upTo(high).map((b) => [a, b]))
        : upTo(
            Math.min(
              Math.max(...sizes),
              isTarget ? MOST_COUNTERS : LONGEST_TABLE,
            ),
          ).map((n) => [n]);
    const guess = (/** @type {string} */ guesses) => {
      state.guesses = guesses;
      save();
    };
    asking.run(
      {
        command: "eval",
        expression: `[${places.map((place) => `outcome(${at(place)})`)}]`,
      },
      ({ items }) => {
        const title = isTarget
          ? "Each total"
          : sizes.length === 2
            ? "Two piles"
            : "One pile by itself";
        fill(
          answer,
          card(
            title,
            ...outcomeTable(
              places.map((place) => place.join(", ")),
              items,
              state.guesses,
              guess,
              sizes.length === 2 ? high + 1 : undefined,
            ),
          ),
        );
      },
    );
  }

  /** @param {Report} report */
  function showSheet({ html }) {
    const frame = h("iframe", {
      title: "The worksheet",
      sandbox: "allow-same-origin allow-modals",
      srcdoc: html,
    });
    const another = () => {
      state.sheet += 1;
      askPanel();
    };
    const actions = [
      button("Print", () => frame.contentWindow?.print(), { class: "primary" }),
      button("Download the sheet", () =>
        download("worksheet.html", html, "text/html"),
      ),
      button("Other questions", another),
    ];
    fill(answer, card("", box("row", ...actions), frame));
  }

  function askPanel() {
    save();
    const { position, family, sizes, fault } = describe(state);
    const changed = describe({
      ...state,
      takes: state.newTakes,
      ending: state.newEnding,
    });
    const show = (/** @type {Report} */ report) =>
      fill(answer, card(report.title, ...blocks(report.blocks)));
    const subject = sizes.length > 1 ? "position" : "family";
    asking.cancel();
    fill(answer);
    if (fault) return;
    if (state.panel === "table") askTable();
    else if (state.panel === "why")
      asking.run({ command: "explain", position: standing || position }, show);
    else if (state.panel === "worksheet")
      asking.run(
        { command: "worksheet", ruleset: family, seed: state.sheet },
        showSheet,
      );
    else if (state.panel === "strategy")
      asking.run(
        {
          command: "strategy",
          position:
            state.game === "target" ? position : { position, family }[subject],
          strategy: state.strategy,
        },
        show,
      );
    else if (state.panel === "change" && changed.fault)
      asking.refuse(changed.fault);
    else if (state.panel === "change")
      asking.run(
        {
          command: "explain",
          position: { position, family }[subject],
          change: changed[subject],
        },
        show,
      );
  }

  function openPanel() {
    const set =
      (/** @type {"strategy" | "newTakes" | "newEnding"} */ key) =>
      (/** @type {string} */ text) => {
        state[key] = text;
        askPanel();
      };
    const tab = (/** @type {[string, string]} */ [panel, label]) => {
      const toggle = () => {
        state.panel = state.panel === panel ? "" : panel;
        openPanel();
      };
      return button(label, toggle, { "aria-pressed": state.panel === panel });
    };
    fill(tabs, ...Object.entries(PANELS).map(tab));
    fill(
      controls,
      state.panel === "strategy" &&
        card(
          "",
          field("My strategy", textBox(state.strategy, set("strategy"))),
          note(
            "Try: always take the most, leave a multiple of 4, make 4, copy my opponent, or take n mod 4.",
          ),
        ),
      state.panel === "change" &&
        card(
          "",
          box(
            "row fields",
            field(
              "New allowed moves",
              textBox(state.newTakes, set("newTakes")),
            ),
            choice(
              "Now the last move",
              { wins: "wins", loses: "loses" },
              state.newEnding,
              set("newEnding"),
            ),
          ),
        ),
    );
    askPanel();
  }

  function drawSetup() {
    const set =
      (/** @type {keyof typeof start} */ key) => (/** @type {string} */ text) =>
        newGame({ [key]: text, guesses: "" });
    const reshape =
      (/** @type {"game" | "opponent"} */ key) =>
      (/** @type {string} */ text) => {
        newGame({ [key]: text, guesses: "", first: "left" });
        drawSetup();
      };
    fill(
      setup,
      h("h2", {}, "The game"),
      choice(
        "Play with",
        { piles: "Piles", target: "A target" },
        state.game,
        reshape("game"),
      ),
      state.game === "target"
        ? field(
            "The total to reach",
            textBox(state.target, set("target"), { inputmode: "numeric" }),
          )
        : field(
            "Counters in each pile, like 3, 4, 5",
            textBox(state.piles, set("piles")),
          ),
      field(
        "Allowed moves, like 1, 2, 3 or any",
        textBox(state.takes, set("takes")),
      ),
      choice(
        "The last move",
        { wins: "wins", loses: "loses" },
        state.ending,
        set("ending"),
      ),
      choice(
        "Against",
        { computer: "The computer", friend: "A friend" },
        state.opponent,
        reshape("opponent"),
      ),
      state.opponent !== "friend" &&
        choice(
          "Who starts",
          { left: "I do", right: "It does" },
          state.first,
          set("first"),
        ),
    );
  }

  fill(
    main,
    setup,
    box(
      "stack",
      playing.status,
      top,
      saving.status,
      tabs,
      controls,
      asking.status,
      answer,
    ),
  );
  drawSetup();
  play();
  openPanel();
}

export const classroom = {
  title: "Classroom",
  start,
  items: { lines: "" },
  mount,
};

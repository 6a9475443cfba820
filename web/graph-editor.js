// Drawing a graph or a Hackenbush picture.

import { box, button, choice, fill, note, shape } from "./dom.js";

/** @typedef {{name: number, kind: string, x: number, y: number}} Vertex */
/** @typedef {{ends: number[], kind: string}} Edge */

const [WIDTH, HEIGHT, GROUND] = [360, 260, 236];
const SUFFIXES = /** @type {Record<string, string>} */ ({
  left: ":B",
  right: ":R",
});

/** Puts a picture's vertices in layers above the ground, and a graph's on a ring. @param {Vertex[]} vertices @param {Edge[]} edges @param {boolean} isGrounded */
function layOut(vertices, edges, isGrounded) {
  vertices.forEach((vertex, index) => {
    const angle = (2 * Math.PI * index) / vertices.length;
    [vertex.x, vertex.y] = [
      WIDTH / 2 - 140 * Math.cos(angle),
      HEIGHT / 2 - 100 * Math.sin(angle),
    ];
  });
  if (!isGrounded) return;
  const layers = [vertices.slice(0, 1)];
  for (const layer of layers) {
    const isJoined = (/** @type {Vertex} */ vertex) =>
      edges.some(
        ({ ends }) =>
          ends.includes(vertex.name) &&
          layer.some(({ name }) => ends.includes(name)),
      );
    const next = vertices.filter(
      (vertex) => !layers.flat().includes(vertex) && isJoined(vertex),
    );
    if (next.length) layers.push(next);
  }
  const rise = Math.min(56, (GROUND - 20) / Math.max(1, layers.length - 1));
  layers.forEach((layer, height) =>
    layer.forEach((vertex, index) =>
      Object.assign(vertex, {
        x: (WIDTH * (index + 1)) / (layer.length + 1),
        y: GROUND - rise * height,
      }),
    ),
  );
}

/** @param {import("./engine.js").Report} diagram @param {(graph: string) => void} change */
export function graphEditor(diagram, change) {
  let { vertices, edges } = /** @type {{vertices: Vertex[], edges: Edge[]}} */ (
    diagram
  );
  const [isGrounded, isDirected, isPlain] = [
    "grounded",
    "directed",
    "plain",
  ].map((style) => diagram.graph === style);
  /** @type {Vertex | undefined} */
  let chosen;
  let pen = isGrounded ? "left" : "either";
  const [canvas, tools] = [box("stack"), box("row")];

  function commit() {
    const written = edges.map(
      ({ ends, kind }) =>
        ends.join(isDirected ? ">" : "-") +
        (SUFFIXES[kind] ?? (isGrounded ? ":G" : "")),
    );
    const shown = vertices.filter(
      ({ name, kind }) =>
        !isGrounded &&
        (SUFFIXES[kind] || !edges.some(({ ends }) => ends.includes(name))),
    );
    draw();
    change(
      [
        ...written,
        ...shown.map(({ name, kind }) => name + (SUFFIXES[kind] ?? "")),
      ].join(" "),
    );
  }

  /** @param {number} x @param {number} y */
  function add(x, y) {
    const vertex = {
      name: Math.max(-1, ...vertices.map(({ name }) => name)) + 1,
      kind: "empty",
      x,
      y,
    };
    const from = chosen ?? (isGrounded ? vertices[0] : undefined);
    if (from) edges.push({ ends: [from.name, vertex.name], kind: pen });
    vertices.push((chosen = vertex));
    commit();
  }

  /** @param {Vertex} vertex */
  function press(vertex) {
    const from = chosen;
    chosen = from ? undefined : vertex;
    if (!from || from === vertex) return draw();
    const isIt = (/** @type {Edge} */ { ends: [a, b] }) =>
      (a === from.name && b === vertex.name) ||
      (!isDirected && a === vertex.name && b === from.name);
    const hadIt = edges.some((edge) => isIt(edge) && edge.kind === pen);
    edges = [
      ...edges.filter((edge) => !isIt(edge)),
      ...(hadIt ? [] : [{ ends: [from.name, vertex.name], kind: pen }]),
    ];
    commit();
  }

  function remove() {
    [vertices, edges] = [
      vertices.filter((vertex) => vertex !== chosen),
      edges.filter(({ ends }) => !ends.includes(chosen?.name ?? -1)),
    ];
    chosen = undefined;
    commit();
  }

  function colour() {
    if (chosen)
      chosen.kind = { empty: "left", left: "right" }[chosen.kind] ?? "empty";
    commit();
  }

  /** @param {Edge} edge */
  function drawEdge({ ends, kind }) {
    const [a, b] = ends.map(
      (end) =>
        /** @type {Vertex} */ (vertices.find(({ name }) => name === end)),
    );
    const turn = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    const head =
      isDirected &&
      shape("path", {
        d: "M-13 0l-12-7v14z",
        transform: `translate(${b.x} ${b.y}) rotate(${turn})`,
      });
    return shape(
      "g",
      {},
      shape("line", { class: kind, x1: a.x, y1: a.y, x2: b.x, y2: b.y }),
      head,
    );
  }

  /** @param {Vertex} vertex */
  function drawVertex(vertex) {
    const onclick = (/** @type {Event} */ event) => {
      event.stopPropagation();
      event.preventDefault();
      press(vertex);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) =>
      ["Enter", " "].includes(event.key) && onclick(event);
    const label = `Vertex ${vertex.name}${SUFFIXES[vertex.kind] ? `, ${vertex.kind}'s` : ""}`;
    return shape(
      "g",
      {
        class: vertex.kind,
        transform: `translate(${vertex.x} ${vertex.y})`,
        role: "button",
        tabindex: 0,
        "aria-label": label,
        "aria-pressed": vertex === chosen,
        onclick,
        onkeydown,
      },
      shape("circle", { class: "halo", r: 21 }),
      shape("circle", { r: 12 }),
      shape("text", {}, String(vertex.name)),
    );
  }

  function draw() {
    const onclick = (/** @type {MouseEvent} */ event) => {
      const { x, y } = new DOMPoint(
        event.clientX,
        event.clientY,
      ).matrixTransform(picture.getScreenCTM()?.inverse());
      add(x, y);
    };
    const picture = shape(
      "svg",
      {
        class: `graph ${diagram.graph}`,
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "group",
        "aria-label": "The graph",
        onclick,
      },
      isGrounded &&
        shape("rect", {
          y: GROUND,
          width: WIDTH,
          height: HEIGHT - GROUND,
          fill: "#d9d2c3",
        }),
      ...edges.map(drawEdge),
      ...vertices.map(drawVertex),
    );
    const addAnywhere = () => {
      add(0, 0);
      layOut(vertices, edges, isGrounded);
      draw();
    };
    fill(canvas, picture);
    fill(
      tools,
      button("Add a vertex", addAnywhere),
      isPlain && button("Colour", colour, { disabled: !chosen }),
      button("Delete", remove, {
        disabled: !chosen || (isGrounded && chosen === vertices[0]),
      }),
    );
  }

  layOut(vertices, edges, isGrounded);
  draw();
  const pens = { left: "Left's ━", right: "Right's ╍", either: "Either's ┉" };
  return box(
    "stack",
    canvas,
    !isPlain && choice("New edges are", pens, pen, (kind) => (pen = kind)),
    tools,
    note(
      "Click a space to add a vertex, joined to the chosen one. Click two vertices to join or part them.",
    ),
  );
}

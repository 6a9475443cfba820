// Drawing a graph or a Hackenbush picture.

import {
  box,
  button,
  choice,
  clickedPoint,
  fill,
  note,
  shape,
} from "../dom.js";

/** @typedef {{name: number, kind: string, x: number, y: number}} Vertex */
/** @typedef {{ends: number[], kind: string}} Edge */

const WIDTH = 360;
const HEIGHT = 260;
const GROUND_Y = 236;
const RING = { across: 140, down: 100 };
/** The room above the highest layer, and the most between two layers. */
const HEADROOM = 20;
const GREATEST_RISE = 56;

const PENS = { left: "Left's ━", right: "Right's ╍", either: "Either's ┉" };
/** @type {Record<string, string>} */
const SUFFIXES = { left: ":B", right: ":R" };
/** @type {Record<string, string>} */
const NEXT_COLOUR = { empty: "left", left: "right" };

/**
 * @param {Edge} edge
 * @param {Vertex} vertex
 */
function touches(edge, vertex) {
  return edge.ends.includes(vertex.name);
}

/** @param {Vertex[]} vertices */
function placeOnRing(vertices) {
  for (const [index, vertex] of vertices.entries()) {
    const angle = (2 * Math.PI * index) / vertices.length;
    vertex.x = WIDTH / 2 - RING.across * Math.cos(angle);
    vertex.y = HEIGHT / 2 - RING.down * Math.sin(angle);
  }
}

/**
 * Puts the vertices that the ground reaches in breadth-first layers above it. The ground is the
 * first vertex.
 * @param {Vertex[]} vertices
 * @param {Edge[]} edges
 */
function placeInLayers(vertices, edges) {
  const layers = [vertices.slice(0, 1)];
  for (const layer of layers) {
    const placed = layers.flat();
    const upward = edges.filter((edge) =>
      layer.some((vertex) => touches(edge, vertex)),
    );
    const next = vertices.filter(
      (vertex) =>
        !placed.includes(vertex) &&
        upward.some((edge) => touches(edge, vertex)),
    );
    if (next.length > 0) layers.push(next);
  }

  const gaps = Math.max(1, layers.length - 1);
  const rise = Math.min(GREATEST_RISE, (GROUND_Y - HEADROOM) / gaps);
  for (const [height, layer] of layers.entries()) {
    for (const [index, vertex] of layer.entries()) {
      vertex.x = (WIDTH * (index + 1)) / (layer.length + 1);
      vertex.y = GROUND_Y - rise * height;
    }
  }
}

/**
 * An arrowhead that points from one vertex to the rim of another.
 * @param {Vertex} from
 * @param {Vertex} to
 */
function arrowhead(from, to) {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return shape("path", {
    d: "M-13 0l-12-7v14z",
    transform: `translate(${to.x} ${to.y}) rotate(${degrees})`,
  });
}

/**
 * @param {import("../engine.js").Report} diagram
 * @param {(graph: string) => void} onChange
 */
export function graphEditor(diagram, onChange) {
  /** @type {Vertex[]} */
  let vertices = diagram.vertices;
  /** @type {Edge[]} */
  let edges = diagram.edges;
  const isGrounded = diagram.graph === "grounded";
  const isDirected = ["directed", "digraph"].includes(diagram.graph);
  /** Whether colours go on the vertices, and not on the edges. */
  const isPlain = ["plain", "digraph"].includes(diagram.graph);
  /** @type {Vertex | undefined} */
  let chosen;
  /** The kind of edge that is drawn next. */
  let pen = isGrounded ? "left" : "either";
  const canvas = box("stack");
  const tools = box("row");

  function layOut() {
    placeOnRing(vertices);
    if (isGrounded) placeInLayers(vertices, edges);
  }

  /** The graph as the calculator writes it. */
  function text() {
    const words = edges.map(({ ends, kind }) => {
      const suffix = SUFFIXES[kind] ?? (isGrounded ? ":G" : "");
      return ends.join(isDirected ? ">" : "-") + suffix;
    });
    // A vertex needs a word of its own only if it has a colour, or no edge.
    for (const vertex of isGrounded ? [] : vertices) {
      const suffix = SUFFIXES[vertex.kind] ?? "";
      if (suffix || !edges.some((edge) => touches(edge, vertex))) {
        words.push(vertex.name + suffix);
      }
    }
    return words.join(" ");
  }

  function commit() {
    draw();
    onChange(text());
  }

  /** @param {{x: number, y: number}} place */
  function addVertex({ x, y }) {
    const name = Math.max(-1, ...vertices.map((vertex) => vertex.name)) + 1;
    const from = chosen ?? (isGrounded ? vertices[0] : undefined);
    if (from) edges.push({ ends: [from.name, name], kind: pen });
    chosen = { name, kind: "empty", x, y };
    vertices.push(chosen);
    commit();
  }

  function addVertexAnywhere() {
    addVertex({ x: 0, y: 0 });
    layOut();
    draw();
  }

  /**
   * Joins two vertices by the pen's kind of edge, or parts them if they were joined by one.
   * @param {Vertex} from
   * @param {Vertex} to
   */
  function toggleEdge(from, to) {
    /** @type {(edge: Edge) => boolean} */
    const isBetween = ({ ends: [a, b] }) =>
      (a === from.name && b === to.name) ||
      (!isDirected && a === to.name && b === from.name);
    const wasJoined = edges.some(
      (edge) => isBetween(edge) && edge.kind === pen,
    );
    edges = edges.filter((edge) => !isBetween(edge));
    if (!wasJoined) edges.push({ ends: [from.name, to.name], kind: pen });
    commit();
  }

  /** @param {Vertex} vertex */
  function press(vertex) {
    const from = chosen;
    chosen = from ? undefined : vertex;
    if (from && from !== vertex) {
      toggleEdge(from, vertex);
    } else {
      draw();
    }
  }

  function deleteChosen() {
    const doomed = /** @type {Vertex} */ (chosen);
    vertices = vertices.filter((vertex) => vertex !== doomed);
    edges = edges.filter((edge) => !touches(edge, doomed));
    chosen = undefined;
    commit();
  }

  function colourChosen() {
    if (chosen) chosen.kind = NEXT_COLOUR[chosen.kind] ?? "empty";
    commit();
  }

  /** @param {number} name */
  function vertexNamed(name) {
    return /** @type {Vertex} */ (
      vertices.find((vertex) => vertex.name === name)
    );
  }

  /** @param {Edge} edge */
  function drawEdge({ ends, kind }) {
    const [from, to] = ends.map(vertexNamed);
    const line = shape("line", {
      class: kind,
      x1: from.x,
      y1: from.y,
      x2: to.x,
      y2: to.y,
    });
    return shape("g", {}, line, isDirected && arrowhead(from, to));
  }

  /** @param {Vertex} vertex */
  function drawVertex(vertex) {
    /** @param {Event} event */
    function onclick(event) {
      // A click that reached the picture would add a vertex.
      event.stopPropagation();
      event.preventDefault();
      press(vertex);
    }
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (event.key === "Enter" || event.key === " ") onclick(event);
    }
    const owner = SUFFIXES[vertex.kind] ? `, ${vertex.kind}'s` : "";
    const attributes = {
      class: vertex.kind,
      transform: `translate(${vertex.x} ${vertex.y})`,
      role: "button",
      tabindex: 0,
      "aria-label": `Vertex ${vertex.name}${owner}`,
      "aria-pressed": vertex === chosen,
      onclick,
      onkeydown,
    };
    return shape(
      "g",
      attributes,
      shape("circle", { class: "halo", r: 21 }),
      shape("circle", { r: 12 }),
      shape("text", {}, String(vertex.name)),
    );
  }

  function draw() {
    const ground = {
      y: GROUND_Y,
      width: WIDTH,
      height: HEIGHT - GROUND_Y,
      fill: "#d9d2c3",
    };
    const attributes = {
      class: `graph ${diagram.graph}`,
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "group",
      "aria-label": "The graph",
    };
    const picture = shape(
      "svg",
      attributes,
      isGrounded && shape("rect", ground),
      ...edges.map(drawEdge),
      ...vertices.map(drawVertex),
    );
    picture.addEventListener("click", (event) =>
      addVertex(clickedPoint(picture, event)),
    );
    fill(canvas, picture);

    const isGroundChosen = isGrounded && chosen === vertices[0];
    fill(
      tools,
      button("Add a vertex", addVertexAnywhere),
      isPlain && button("Colour", colourChosen, { disabled: !chosen }),
      button("Delete", deleteChosen, { disabled: !chosen || isGroundChosen }),
    );
  }

  /** @param {string} kind */
  function choosePen(kind) {
    pen = kind;
  }

  layOut();
  draw();
  return box(
    "stack",
    canvas,
    !isPlain && choice("New edges are", PENS, pen, choosePen),
    tools,
    note(
      "Click a space to add a vertex, joined to the chosen one. " +
        "Click two vertices to join or part them.",
    ),
  );
}

// The picture of a graph in its editor, on which things are pressed and vertices are dragged.

import { box, button, clickedPoint, fill, h, shape } from "../../dom.js";
import { pressable } from "../pressable.js";
import { makeDraggable } from "./dragging.js";
import { bearing, courses } from "./edges.js";
import { CANVAS, GROUND, withinCanvas } from "./places.js";

/** @typedef {import("../../engine.js").Report} Report */
/** @typedef {import("../state.js").Place} Place */
/** @typedef {import("./places.js").Point} Point */

/**
 * What is chosen: a vertex by its name, or an edge by its place in the graph's list.
 * @typedef {{vertex?: number, edge?: number}} Choice
 */

/**
 * @typedef {object} CanvasListeners
 * @property {(vertex: number) => void} onVertex The ground is one too.
 * @property {(edge: number) => void} onEdge
 * @property {(point: Point) => void} onSpace
 * @property {(places: Place[], gesture?: string) => void} onArrange
 */

/** A vertex has the first radius in a graph with so many or fewer, and is smaller in others. */
const VERTEX = { radius: 13, leastRadius: 7, usualCount: 16 };
/** Hackenbush is about its edges, so its vertices are smaller. */
const GROUNDED_RADIUS = 10;

/** @type {Record<string, string>} */
const OWNERS = { left: "Left's", right: "Right's", either: "either's" };
const COLOUR_NAMES = ["", "blue", "red"];

/** @param {Report} graph */
function radiusIn({ vertices, is_grounded: isGrounded }) {
  const usual = isGrounded ? GROUNDED_RADIUS : VERTEX.radius;
  const shrinking = Math.min(1, Math.sqrt(VERTEX.usualCount / vertices.length));
  return Math.max(VERTEX.leastRadius, usual * shrinking);
}

/** @param {number} colour */
function colourName(colour) {
  return COLOUR_NAMES[colour] ?? `colour ${colour}`;
}

/** @param {Report} vertex */
function vertexLabel({ name, colour, token }) {
  const words = [
    `Vertex ${name}`,
    colourName(colour),
    token && `with ${OWNERS[token]} token`,
  ];
  return words.filter(Boolean).join(", ");
}

/** @type {(length: number, whole: number) => string} */
const percent = (length, whole) => `${(100 * length) / whole}%`;

/**
 * @param {HTMLElement} element
 * @param {Point} place
 */
function put(element, { x, y }) {
  element.style.left = percent(x, CANVAS.width);
  element.style.top = percent(y, CANVAS.height);
}

/**
 * An arrowhead that points at the rim of the vertex where an edge ends.
 * @param {import("./edges.js").Course} course
 * @param {number} radius
 */
function arrowhead({ end, approach }, radius) {
  const degrees = (bearing(approach, end) * 180) / Math.PI;
  return shape("path", {
    class: "head",
    d: `M${-radius} 0l-13-7v14z`,
    transform: `translate(${end.x} ${end.y}) rotate(${degrees})`,
  });
}

/** @param {CanvasListeners} listeners */
export function graphCanvas({ onVertex, onEdge, onSpace, onArrange }) {
  const edgeLayer = shape("svg", {
    viewBox: `0 0 ${CANVAS.width} ${CANVAS.height}`,
  });
  edgeLayer.addEventListener("click", (event) => {
    if (event.target === edgeLayer) onSpace(clickedPoint(edgeLayer, event));
  });
  const vertexLayer = h("div");
  const element = h(
    "div",
    { class: "graph-canvas", role: "group", "aria-label": "The graph" },
    edgeLayer,
    vertexLayer,
  );
  element.style.aspectRatio = `${CANVAS.width} / ${CANVAS.height}`;

  // The browser makes a click of the end of a drag.
  let hasJustDropped = false;
  element.addEventListener("pointerdown", () => (hasJustDropped = false));
  /** @param {MouseEvent} event */
  function ignoreDrop(event) {
    if (hasJustDropped && event.detail > 0) event.stopPropagation();
  }
  element.addEventListener("click", ignoreDrop, { capture: true });

  /**
   * @param {Report} graph
   * @param {Place[]} places
   * @param {Choice} chosen
   */
  function drawEdges(graph, places, chosen) {
    const link = graph.is_directed ? "to" : "and";
    const drawn = courses(graph, places).map((course, index) => {
      const { ends, owner } = graph.edges[index];
      const name = `Edge ${graph.is_directed ? "from" : "between"} ${ends.join(` ${link} `)}`;
      const attributes = {
        class: `edge ${graph.has_edge_owners ? owner : ""}`,
        "aria-pressed": index === chosen.edge,
        "data-key": index,
      };
      return pressable(
        graph.has_edge_owners ? `${name}, ${OWNERS[owner]}` : name,
        () => onEdge(index),
        attributes,
        shape("path", { class: "halo", d: course.path }),
        shape("path", { class: "stroke", d: course.path }),
        graph.is_directed && arrowhead(course, radiusIn(graph)),
      );
    });
    fill(edgeLayer, ...drawn);
  }

  /**
   * @param {Report} graph
   * @param {Place[]} places
   * @param {Choice} chosen
   * @param {Place} place
   */
  function drawVertex(graph, places, chosen, place) {
    const vertex = graph.vertices.find(
      (/** @type {Report} */ { name }) => name === place.vertex,
    );
    const hasNumberedColour = vertex.colour >= COLOUR_NAMES.length;
    const attributes = {
      type: "button",
      class: `vertex ${hasNumberedColour ? "numbered" : colourName(vertex.colour)}`,
      "aria-label": vertexLabel(vertex),
      "aria-pressed": vertex.name === chosen.vertex,
      "data-key": vertex.name,
      onclick: () => onVertex(vertex.name),
    };
    const handle = h(
      "button",
      attributes,
      box("disc", String(vertex.name)),
      hasNumberedColour && box("colour", String(vertex.colour)),
      vertex.token && box(`token ${vertex.token}`),
    );
    put(handle, place);

    /** @param {Point} offset */
    function movedBy({ x, y }) {
      const point = withinCanvas(graph, { x: place.x + x, y: place.y + y });
      put(handle, point);
      return places.with(places.indexOf(place), { ...place, ...point });
    }
    makeDraggable(handle, {
      scale: () => CANVAS.width / element.clientWidth,
      onDrag: (offset) => drawEdges(graph, movedBy(offset), chosen),
      onDrop(offset) {
        hasJustDropped = true;
        onArrange(movedBy(offset));
      },
      onNudge: (offset) => onArrange(movedBy(offset), `nudge ${vertex.name}`),
    });
    return handle;
  }

  /** @param {Choice} chosen */
  function drawGround(chosen) {
    const ground = button("The ground", () => onVertex(GROUND.vertex), {
      class: "ground",
      "aria-pressed": chosen.vertex === GROUND.vertex,
    });
    ground.style.top = percent(GROUND.y, CANVAS.height);
    return ground;
  }

  /**
   * @param {Report} graph
   * @param {Place[]} places
   * @param {Choice} chosen
   */
  function draw(graph, places, chosen) {
    const diameter = (200 * radiusIn(graph)) / CANVAS.width;
    element.style.setProperty("--disc", `${diameter}cqw`);
    drawEdges(graph, places, chosen);
    fill(
      vertexLayer,
      graph.is_grounded && drawGround(chosen),
      ...places.map((place) => drawVertex(graph, places, chosen, place)),
    );
  }

  return { element, draw };
}

// The field for a graph, a digraph or a Hackenbush picture: what is chosen, and what a click means.

import { box, button, choice, fill, note } from "../../dom.js";
import { isSame } from "../../store.js";
import { graphCanvas } from "./canvas.js";
import { CANVAS, freeSpot, placesOf, withinCanvas } from "./places.js";

/** @typedef {import("../../engine.js").Report} Report */
/** @typedef {import("../state.js").Place} Place */

const PENS = { left: "Left's ━", right: "Right's ╍", either: "Either's ┉" };

const HELP =
  "Click a space to add a vertex, joined to the chosen one. " +
  "Click two vertices to join them. " +
  "Drag a vertex, or move it with the arrow keys.";

/**
 * @param {import("./fields.js").Actions} actions
 * @returns {import("./fields.js").FieldView}
 */
export function graphField(actions) {
  /** @type {Report} */
  let graph = { vertices: [], edges: [] };
  /** @type {Place[]} */
  let places = [];
  /**
   * The new vertices that the engine has yet to confirm.
   * @type {Place[]}
   */
  let promised = [];
  /** @type {import("./canvas.js").Choice} */
  let chosen = {};
  /** Whose the next edge is. */
  let pen = "either";

  const canvas = graphCanvas({
    onVertex: pressVertex,
    onEdge: (edge) => choose(edge === chosen.edge ? {} : { edge }),
    onSpace: addVertex,
    onArrange: actions.arrange,
  });
  const pens = box("stack pens");
  const tools = box("row sizes");

  /** @param {object} change */
  function edit(change) {
    actions.edit(change, [...places, ...promised]);
  }

  /** @param {import("./canvas.js").Choice} wanted */
  function choose(wanted) {
    chosen = wanted;
    canvas.draw(graph, places, chosen);
    drawTools();
  }

  /** @param {number} vertex */
  function pressVertex(vertex) {
    const from = chosen.vertex;
    if (from !== undefined && from !== vertex) {
      edit({ action: "join", ends: [from, vertex], owner: pen });
    }
    choose(from === undefined ? { vertex } : {});
  }

  /** @param {import("./places.js").Point} point */
  function addVertex(point) {
    const names = [
      ...graph.vertices.map((/** @type {Report} */ { name }) => name),
      ...promised.map(({ vertex }) => vertex),
    ];
    const vertex = Math.max(-1, ...names) + 1;
    promised.push({ vertex, ...withinCanvas(graph, point) });
    edit({ action: "add_vertex", vertex, from: chosen.vertex, owner: pen });
    choose({ vertex });
  }

  function addVertexAnywhere() {
    const taken = [...places, ...promised];
    const middle = { x: CANVAS.width / 2, y: CANVAS.height / 2 };
    const anchor = taken.find(({ vertex }) => vertex === chosen.vertex);
    addVertex(freeSpot(graph, taken, anchor ?? middle));
  }

  /**
   * Edits the vertex or the edge that is chosen.
   * @param {{onVertex: string, onEdge: string}} action Its name for each.
   */
  function editChosen({ onVertex, onEdge }) {
    const { vertex, edge } = chosen;
    if (edge === undefined) {
      edit({ action: onVertex, vertex });
    } else {
      edit({ action: onEdge, ...graph.edges[edge], place: edge });
    }
  }

  function deleteChosen() {
    editChosen({ onVertex: "remove_vertex", onEdge: "remove_edge" });
    choose({});
  }

  function colourChosen() {
    editChosen({ onVertex: "next_colour", onEdge: "next_owner" });
  }

  function drawTools() {
    const { vertex } = chosen;
    const hasVertex = vertex !== undefined;
    const hasEdge = chosen.edge !== undefined;
    const canColour = graph.has_edge_owners ? hasEdge : hasVertex;
    const addLoop = () =>
      edit({ action: "join", ends: [vertex, vertex], owner: pen });
    const nextToken = () => edit({ action: "next_token", vertex });
    fill(
      tools,
      button("Add a vertex", addVertexAnywhere),
      graph.has_loops && button("Loop", addLoop, { disabled: !hasVertex }),
      (graph.has_colours || graph.has_edge_owners) &&
        button("Colour", colourChosen, { disabled: !canColour }),
      graph.has_tokens && button("Token", nextToken, { disabled: !hasVertex }),
      button("Delete", deleteChosen, { disabled: !hasVertex && !hasEdge }),
    );
  }

  function resetPens() {
    /** @param {string} owner */
    function choosePen(owner) {
      pen = owner;
    }
    choosePen(graph.has_edge_owners && graph.is_grounded ? "left" : "either");
    const chooser = choice("New edges are", PENS, pen, choosePen);
    fill(pens, graph.has_edge_owners && chooser);
  }

  /**
   * Whether what was chosen in the graph before is still there.
   * @param {Report} before
   * @param {boolean} isSettled
   */
  function isChosenThere(before, isSettled) {
    const { vertex, edge } = chosen;
    if (edge !== undefined) {
      return isSame(before.edges[edge].ends, graph.edges[edge]?.ends);
    }
    const isIt = (/** @type {Report} */ { name }) => name === vertex;
    return !isSettled || graph.vertices.some(isIt);
  }

  /** @type {import("./fields.js").FieldView["draw"]} */
  function draw(field, contents) {
    const before = graph;
    graph = field;
    places = placesOf(graph, contents.places);
    if (contents.isSettled) promised = [];
    const isAlike =
      graph.has_edge_owners === before.has_edge_owners &&
      graph.is_grounded === before.is_grounded;
    if (!isAlike) resetPens();
    choose(isAlike && isChosenThere(before, contents.isSettled) ? chosen : {});
  }

  const element = box("stack", canvas.element, tools, pens, note(HELP));
  return { element, draw };
}

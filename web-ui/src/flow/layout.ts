import { Graph as Layout, layout } from "@dagrejs/dagre";
import type { Draft } from "./Draft";
import { type FlowDocument, isPoint, noteOfItem, own, type Point, readNote } from "./document";
import type { Graph } from "./Graph";

export const NODE_WIDTH = 184;
/** The distance from one node to the next, across and down. */
export const STEP: Point = [230, 220];
/** Nodes that are nearer than this, across and down, would overlap. */
const CLEARANCE: Point = [NODE_WIDTH + 16, 150];

export function positionOf(document: FlowDocument, item: string): Point {
  const note = noteOfItem(item);
  if (note !== undefined) return readNote(own(document.notes, note)).position;
  const stated = own(document.layout, item);
  return isPoint(stated) ? stated : [0, 0];
}

export function move(draft: Draft, item: string, [x, y]: Point): void {
  const note = noteOfItem(item);
  const path = note === undefined ? ["layout", item] : ["notes", note, "position"];
  draft.set(path, [Math.round(x), Math.round(y)]);
}

/** Lays out some nodes from left to right, with the top left corner at the origin. */
function arranged(graph: Graph, nodes: string[], [left, top]: Point): Map<string, Point> {
  const plan = new Layout().setGraph({
    rankdir: "LR",
    nodesep: STEP[1],
    ranksep: STEP[0],
    edgesep: 60,
  });
  // Numbers stand for the names, since the library keeps them in plain objects.
  const keys = new Map(nodes.map((node, index) => [node, `n${index}`]));
  for (const key of keys.values()) plan.setNode(key, { width: 0, height: 0 });
  for (const { from, to } of graph.wires) {
    const [source, target] = [keys.get(from.node), keys.get(to.node)];
    if (source && target) plan.setEdge(source, target, {});
  }
  layout(plan);
  return new Map(
    [...keys].map(([node, key]) => [node, [left + plan.node(key).x, top + plan.node(key).y]]),
  );
}

/** Positions for the nodes that the file gives none, below all the others. */
export function missingPositions(graph: Graph): Map<string, Point> {
  const { document } = graph;
  const nodes = Object.keys(document.nodes);
  const missing = nodes.filter((node) => !isPoint(own(document.layout, node)));
  if (missing.length === 0) return new Map();
  const rows = nodes
    .filter((node) => !missing.includes(node))
    .map((node) => positionOf(document, node)[1]);
  return arranged(graph, missing, [0, rows.length > 0 ? Math.max(...rows) + STEP[1] : 0]);
}

export function topLeft(points: Point[]): Point {
  return [Math.min(...points.map(([x]) => x)), Math.min(...points.map(([, y]) => y))];
}

export function arrangeAll(draft: Draft): void {
  const nodes = Object.keys(draft.document.nodes);
  const origin = topLeft(nodes.map((node) => positionOf(draft.document, node)));
  for (const [node, position] of arranged(draft.graph, nodes, origin)) move(draft, node, position);
}

/** The first place at or below a point that has room for a node, or for nodes that span a size. */
export function freePlace(
  document: FlowDocument,
  [x, y]: Point,
  [width, height]: Point = [0, 0],
): Point {
  const taken = Object.keys(document.nodes)
    .map((node) => positionOf(document, node))
    .filter(([other]) => other > x - CLEARANCE[0] && other < x + width + CLEARANCE[0]);
  let row = y;
  while (
    taken.some(([, other]) => other > row - CLEARANCE[1] && other < row + height + CLEARANCE[1])
  )
    row += STEP[1];
  return [x, row];
}

export function placeAfter(document: FlowDocument, node: string, count = 1): Point {
  const [x, y] = positionOf(document, node);
  return freePlace(document, [x + STEP[0], y], [(count - 1) * STEP[0], 0]);
}

import { stemOf } from "../components/ids";
import type { Cargo, Fix, OperatorInfo, Ports } from "../connection/protocol";
import type { Draft } from "./Draft";
import {
  freeName,
  itemOfNote,
  type JsonObject,
  noteOfItem,
  type Point,
  readNote,
} from "./document";
import { type End, type Graph, sameEnd, type Wire } from "./Graph";
import { move, placeAfter, positionOf, STEP } from "./layout";

/** Gives the new node's name. */
export function addNode(
  draft: Draft,
  operator: string,
  position: Point,
  settings: JsonObject = {},
): string {
  const node = freeName(stemOf(operator), draft.document.nodes);
  const version = draft.catalog.find(operator)?.version ?? 1;
  draft.set(["nodes", node], {
    operator,
    ...(version > 1 && { version }),
    ...(Object.keys(settings).length > 0 && { settings }),
  });
  move(draft, node, position);
  return node;
}

/** Adds a node beside another, and feeds it from that one's output. Gives the new node's name. */
export function addAfter(draft: Draft, from: End, operator: string, settings?: JsonObject): string {
  const node = addNode(draft, operator, placeAfter(draft.document, from.node), settings);
  const port = draft.graph.output(from)?.type ?? "table";
  connect(draft, { from, to: { node, port } });
  return node;
}

/** Gives the new note's item. */
export function addNote(draft: Draft, [x, y]: Point): string {
  const note = freeName("note", draft.document.notes);
  draft.set(["notes", note], readNote({ position: [Math.round(x), Math.round(y)] }));
  return itemOfNote(note);
}

export function setSources(draft: Draft, input: End, sources: End[], graph = draft.graph): void {
  const names = [...new Set(sources.map((source) => graph.spelling(source)))];
  draft.set(
    ["nodes", input.node, "inputs", input.port],
    names.length > 1 ? names : (names[0] ?? null),
  );
}

/** A wire into an input that takes only one replaces the wire that was there. */
export function connect(draft: Draft, { from, to }: Wire): void {
  const kept = draft.graph.input(to)?.arity === "many" ? draft.graph.sources(to) : [];
  setSources(draft, to, [...kept, from]);
}

export function disconnect(draft: Draft, { from, to }: Wire): void {
  setSources(
    draft,
    to,
    draft.graph.sources(to).filter((source) => !sameEnd(source, from)),
  );
}

export const inputFor = ({ inputs }: Ports, cargo: Cargo | undefined) =>
  inputs.find(({ type }) => type === cargo);
export const outputFor = ({ outputs }: Ports, cargo: Cargo | undefined) =>
  outputs.find(({ type }) => type === cargo);

export function fitsOnWire(graph: Graph, operator: OperatorInfo | undefined, wire: Wire): boolean {
  const cargo = graph.output(wire.from)?.type;
  return Boolean(operator && inputFor(operator.ports, cargo) && outputFor(operator.ports, cargo));
}

/** Puts a node into a wire, and moves what follows to the right if there is no room. */
export function splice(draft: Draft, node: string, { from, to }: Wire): void {
  const { graph } = draft;
  const cargo = graph.output(from)?.type;
  const input = inputFor(graph.ports(node), cargo);
  const output = outputFor(graph.ports(node), cargo);
  if (!input || !output) return;
  const sources = graph
    .sources(to)
    .map((source) => (sameEnd(source, from) ? { node, port: output.name } : source));
  setSources(draft, to, sources);
  connect(draft, { from, to: { node, port: input.name } });

  const left = positionOf(draft.document, from.node)[0] + STEP[0];
  const [targetX, targetY] = positionOf(draft.document, to.node);
  move(draft, node, [left, targetY]);
  const shift = left + STEP[0] - targetX;
  for (const later of shift > 0 ? graph.downstream(to.node) : []) {
    const [x, y] = positionOf(draft.document, later);
    move(draft, later, [x + shift, y]);
  }
}

/** Wires every needed input of a node to an output of the same type, where the source has one. */
export function connectFrom(draft: Draft, source: string, node: string): void {
  const ports = draft.graph.ports(node);
  for (const cargo of ["table", "model"] as const) {
    const input = inputFor(ports, cargo);
    const output = outputFor(draft.graph.ports(source), cargo);
    if (input && output) {
      connect(draft, { from: { node: source, port: output.name }, to: { node, port: input.name } });
    }
  }
}

/** Removes nodes and notes. A chain closes over the gap. */
export function remove(draft: Draft, items: string[]): void {
  const { graph } = draft;
  const gone = new Set(items);
  for (const { from, to } of graph.wires) {
    if (!gone.has(from.node) || gone.has(to.node)) continue;
    const sources = graph.sources(to).flatMap((source) => survivor(graph, source, gone) ?? []);
    setSources(draft, to, sources, graph);
  }
  for (const item of items) {
    const note = noteOfItem(item);
    if (note === undefined) {
      draft.set(["nodes", item], null);
      draft.set(["layout", item], null);
    } else {
      draft.set(["notes", note], null);
    }
  }
}

/** The nearest output at or above this one that is not removed. */
function survivor(graph: Graph, output: End, gone: Set<string>): End | undefined {
  const cargo = graph.output(output)?.type ?? "table";
  const passed = new Set<string>();
  let end: End | undefined = output;
  while (end && gone.has(end.node)) {
    if (passed.has(end.node)) return undefined;
    passed.add(end.node);
    end = graph.mainWire(end.node, cargo)?.from;
  }
  return end;
}

export function applyFix(draft: Draft, { changes }: Fix): void {
  for (const { path, value } of changes) draft.set(path, value);
  for (const [, node, section] of changes.map(({ path }) => path)) {
    if (node !== undefined && section === "inputs") moveBehindSource(draft, node);
  }
}

/** A node that now comes later in its chain changes places with those that it has passed. */
function moveBehindSource(draft: Draft, node: string): void {
  const passed = new Set<string>();
  const left = positionOf(draft.document, node)[0];
  let source = draft.graph.mainWire(node, "table")?.from.node;
  while (source && !passed.has(source) && positionOf(draft.document, source)[0] > left) {
    passed.add(source);
    source = draft.graph.mainWire(source, "table")?.from.node;
  }
  for (const other of [...passed].reverse()) {
    const place = positionOf(draft.document, other);
    move(draft, other, positionOf(draft.document, node));
    move(draft, node, place);
  }
}

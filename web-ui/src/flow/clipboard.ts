import { readdressed, renamed, rewired } from "../components/rewriting";
import { usedBy } from "../parameters/declarations";
import type { Draft } from "./Draft";
import { type FlowDocument, freeName, itemOfNote, own, type Point, readNote } from "./document";
import { move, positionOf, topLeft } from "./layout";

/** Some nodes and notes of a flow, as a flow of their own, with the parameters that they use. */
export function excerpt(document: FlowDocument, items: string[]): FlowDocument {
  const chosen = new Set(items);
  const nodes = Object.entries(document.nodes).filter(([node]) => chosen.has(node));
  const notes = Object.entries(document.notes ?? {}).filter(([note]) =>
    chosen.has(itemOfNote(note)),
  );
  return {
    parameters: usedBy(Object.fromEntries(nodes), document.parameters),
    nodes: Object.fromEntries(nodes),
    layout: Object.fromEntries(nodes.map(([node]) => [node, positionOf(document, node)])),
    notes: Object.fromEntries(notes),
  };
}

export function itemsOf(document: FlowDocument): string[] {
  return [...Object.keys(document.notes ?? {}).map(itemOfNote), ...Object.keys(document.nodes)];
}

export function cornerOf(document: FlowDocument): Point {
  return topLeft(itemsOf(document).map((item) => positionOf(document, item)));
}

/** From the corner to the farthest node. */
export function sizeOf(document: FlowDocument): Point {
  const [left, top] = cornerOf(document);
  const points = Object.keys(document.nodes).map((node) => positionOf(document, node));
  return [
    Math.max(0, ...points.map(([x]) => x - left)),
    Math.max(0, ...points.map(([, y]) => y - top)),
  ];
}

/**
 * Adds an excerpt under free names, with its corner at a point, and gives the new items. Wires
 * from outside it are kept only on request, since in another flow their names mean other nodes.
 */
export function paste(
  draft: Draft,
  copied: FlowDocument,
  [left, top]: Point,
  outerWires: "keep" | "drop",
): string[] {
  const [cornerX, cornerY] = cornerOf(copied);
  const shifted = ([x, y]: Point): Point => [
    Math.round(x - cornerX + left),
    Math.round(y - cornerY + top),
  ];
  for (const [name, declaration] of Object.entries(copied.parameters ?? {})) {
    if (!own(draft.document.parameters, name)) draft.set(["parameters", name], declaration);
  }
  const names = new Map<string, string>();
  for (const [node, content] of Object.entries(copied.nodes)) {
    const name = freeName(node, draft.document.nodes);
    names.set(node, name);
    draft.set(["nodes", name], content);
    move(draft, name, shifted(positionOf(copied, node)));
  }
  for (const [node, content] of Object.entries(copied.nodes)) {
    const wired = rewired(
      content,
      (wire) => renamed(wire, names) ?? (outerWires === "keep" ? wire : undefined),
    );
    draft.set(
      ["nodes", names.get(node) ?? node],
      readdressed(wired, draft.catalog, (address) => renamed(address, names) ?? address),
    );
  }
  return [...names.values(), ...pasteNotes(draft, copied, shifted)];
}

/** Adds another flow's notes under free names, and gives the new items. */
export function pasteNotes(
  draft: Draft,
  { notes = {} }: FlowDocument,
  shifted: (position: Point) => Point,
): string[] {
  return Object.entries(notes).map(([note, stated]) => {
    const name = freeName(note, draft.document.notes);
    const content = readNote(stated);
    draft.set(["notes", name], { ...content, position: shifted(content.position) });
    return itemOfNote(name);
  });
}

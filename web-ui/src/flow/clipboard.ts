import { usedBy } from "../parameters/declarations";
import type { Draft } from "./Draft";
import {
  asList,
  type FlowDocument,
  type FlowNode,
  freeName,
  itemOfNote,
  own,
  type Point,
  readNote,
} from "./document";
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
  for (const name of names.values()) {
    const inputs: FlowNode["inputs"] = draft.document.nodes[name]?.inputs ?? {};
    for (const [port, stated] of Object.entries(inputs)) {
      const sources = asList(stated).flatMap((source) => {
        const [node = "", ...named] = source.split(".");
        if (names.has(node)) return [[names.get(node), ...named].join(".")];
        return outerWires === "keep" ? [source] : [];
      });
      draft.set(
        ["nodes", name, "inputs", port],
        sources.length > 1 ? sources : (sources[0] ?? null),
      );
    }
  }
  const notes = Object.entries(copied.notes ?? {}).map(([note, stated]) => {
    const name = freeName(note, draft.document.notes);
    const content = readNote(stated);
    draft.set(["notes", name], { ...content, position: shifted(content.position) });
    return itemOfNote(name);
  });
  return [...names.values(), ...notes];
}

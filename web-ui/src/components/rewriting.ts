import type { Json } from "../connection/protocol";
import type { Catalog } from "../flow/Catalog";
import type { Draft } from "../flow/Draft";
import { asList, type FlowNode, isObject, type JsonObject, own } from "../flow/document";
import { move, positionOf } from "../flow/layout";

/** A node with each wire replaced. Their order, and any repeats, stay: both can decide a result. */
export function rewired(
  node: FlowNode,
  replace: (wire: string, port: string) => string | undefined,
): FlowNode {
  if (!node.inputs) return node;
  const inputs = Object.entries(node.inputs).flatMap(([port, stated]) => {
    const wires = asList(stated).flatMap((wire) => replace(wire, port) ?? []);
    if (wires.length === 0) return [];
    return [[port, Array.isArray(stated) ? wires : wires[0]]];
  });
  const { inputs: _, ...unwired } = node;
  return inputs.length > 0 ? { ...node, inputs: Object.fromEntries(inputs) } : unwired;
}

/** A wire or a `NODE.SETTING` with the new name of the node that it starts with, if that has one. */
export function renamed(reference: string, names: Map<string, string>): string | undefined {
  const [node = ""] = reference.split(/[./]/);
  const name = names.get(node);
  return name && name + reference.slice(node.length);
}

function spacesOf(node: FlowNode, catalog: Catalog): [setting: string, space: JsonObject][] {
  return (catalog.find(node.operator)?.settings ?? []).flatMap(({ name, widget }) => {
    const space = own(node.settings, name);
    return widget === "search-space" && isObject(space) ? [[name, space]] : [];
  });
}

/** Each `NODE.SETTING` that a node searches. */
export const searchedBy = (node: FlowNode, catalog: Catalog) =>
  spacesOf(node, catalog).flatMap(([, space]) => Object.keys(space));

/** A node with each `NODE.SETTING` that it searches replaced, in its place. */
export function readdressed(
  node: FlowNode,
  catalog: Catalog,
  replace: (address: string) => string,
): FlowNode {
  const spaces = spacesOf(node, catalog).map(([setting, space]): [string, Json] => [
    setting,
    Object.fromEntries(
      Object.entries(space).map(([address, values]) => [replace(address), values]),
    ),
  ]);
  if (spaces.length === 0) return node;
  return { ...node, settings: { ...node.settings, ...Object.fromEntries(spaces) } };
}

/** A node with these settings, which are left out if there are none. */
export function withSettings({ settings: _, ...node }: FlowNode, settings: JsonObject): FlowNode {
  return Object.keys(settings).length > 0 ? { ...node, settings } : node;
}

/** Moves the nodes to the right of a line. */
export function shiftBeyond(draft: Draft, line: number, by: number): void {
  for (const node of Object.keys(draft.document.nodes)) {
    const [x, y] = positionOf(draft.document, node);
    if (x > line && by !== 0) move(draft, node, [x + by, y]);
  }
}

import type { Cargo, Change } from "../connection/protocol";
import { asList, type FlowNode, isObject } from "../flow/document";
import { FLOW_SUFFIX, withoutSuffix } from "../flow/paths";

/** Whether an operator is the path of a component. */
export const isComponent = (operator: string | undefined) =>
  operator?.endsWith(FLOW_SUFFIX) ?? false;

/** Whether a node lies inside a component, as `prepare/scale` does. */
export const isInner = (node: string) => node.includes("/");

/** The node on the canvas that is, or encloses, this one. */
export const outermost = (node: string) => node.split("/")[0] ?? node;

/** Whether an edit, perhaps one that an inner node's results offer, names or wires such a node. */
export function reachesInside(changes: Change[]): boolean {
  return changes.some(({ path: [section, node = "", part], value }) => {
    const wires = part === "inputs" && !isObject(value) ? asList(value) : [];
    return section === "nodes" && [node, ...wires].map(String).some(isInner);
  });
}

/** What a new node of an operator or a component is called. It may hold no dot or slash. */
export function stemOf(operator: string): string {
  const file = operator.split(/[/\\]/).at(-1) ?? operator;
  return withoutSuffix(file).replaceAll(".", "-") || "node";
}

export type Side = "input" | "output";

/** The operator of the node that is a port of a component. */
export const terminalFor = (cargo: Cargo, side: Side) => `${cargo}-${side}`;

/** The port that a node is, if it is one. */
export function portOf({ operator, settings }: FlowNode) {
  const [, cargo, side] = /^(table|model)-(input|output)$/.exec(operator) ?? [];
  if (!cargo) return undefined;
  const name = typeof settings?.name === "string" ? settings.name : cargo;
  return { name, cargo: cargo as Cargo, side: side as Side };
}

import type { Outline } from "../connection/protocol";
import type { Graph } from "../flow/Graph";
import type { FlowState } from "../flow/state";
import { isComponent, outermost } from "./ids";

/** Every card asks at every status, so the nodes are grouped once. */
const grouped = new WeakMap<Outline["inside"], Map<string, string[]>>();

/** The operators inside a node of the canvas, at any depth. */
export function membersOf({ inside }: Pick<Outline, "inside">, node: string): string[] {
  const groups =
    grouped.get(inside) ??
    Map.groupBy(
      Object.keys(inside).filter((id) => !isComponent(inside[id]?.operator)),
      outermost,
    );
  grouped.set(inside, groups);
  return groups.get(node) ?? [];
}

/** The node whose training a node shows: itself or, in a component, the last that has curves. */
export function trainerOf(
  { outline, statuses, curves, liveViews }: FlowState,
  node: string,
): string {
  const live = membersOf(outline, node).filter((id) => curves.has(id) || liveViews.has(id));
  return live.find((id) => statuses.get(id)?.state === "running") ?? live.at(-1) ?? node;
}

/** The node whose results tell most of a component: one that trains or judges, or else itself. */
export function mostTelling(state: FlowState, graph: Graph, node: string): string {
  const stateOf = (id: string) => state.statuses.get(id)?.state;
  const trainer = trainerOf(state, node);
  if (stateOf(trainer) === "running") return trainer;
  if (stateOf(node) === "failed" || stateOf(node) === "not-ready") return node;
  const finished = membersOf(state.outline, node).filter((id) => state.statuses.get(id)?.result);
  const judge = finished.findLast((id) => graph.operator(id)?.category === "evaluate");
  return judge ?? (graph.ports(node).outputs.length > 0 ? node : (finished.at(-1) ?? node));
}

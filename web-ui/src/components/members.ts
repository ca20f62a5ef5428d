import type { NodeStatus } from "../connection/protocol";
import type { Catalog } from "../flow/Catalog";
import type { FlowState } from "../flow/FlowSession";
import { isComponent } from "./ids";

/** The nodes inside a component, at any depth, that are operators. */
export function membersOf({ inside }: Pick<Catalog, "inside">, node: string): string[] {
  return Object.keys(inside).filter(
    (id) => id.startsWith(`${node}/`) && !isComponent(inside[id]?.operator),
  );
}

/** The node whose training a node shows: itself or, in a component, the last that has curves. */
export function trainerOf(
  { outline, statuses, curves, liveViews }: FlowState,
  node: string,
): string {
  const live = membersOf(outline, node).filter((id) => curves.has(id) || liveViews.has(id));
  return live.find((id) => statuses.get(id)?.state === "running") ?? live.at(-1) ?? node;
}

/** The node whose results tell most of a component: one that trains or has a score, or itself. */
export function mostTelling(state: FlowState, node: string, hasOutputs: boolean): string {
  const members = membersOf(state.outline, node);
  const last = (test: (status?: NodeStatus) => unknown) =>
    members.findLast((id) => test(state.statuses.get(id)));
  const trainer = trainerOf(state, node);
  if (state.statuses.get(trainer)?.state === "running") return trainer;
  if (
    state.statuses.get(node)?.state === "failed" ||
    state.statuses.get(node)?.state === "not-ready"
  )
    return node;
  return (
    last((status) => status?.result?.headline) ??
    (hasOutputs ? undefined : last((status) => status?.result)) ??
    node
  );
}

import type { Draft } from "./Draft";
import { addAfter, addNode, connect } from "./edits";
import type { Graph } from "./Graph";
import { placeAfter } from "./layout";

/** For each task, learners that differ in kind and do well without tuning. */
const LEAGUES = {
  "-classifier": ["mlp-classifier", "boosting-classifier", "logistic-classifier"],
  "-regressor": ["mlp-regressor", "boosting-regressor", "linear-regressor"],
};

/** The operators that a learner's node is worth comparing with. Other nodes have none. */
export function rivalsOf(graph: Graph, learner: string): string[] {
  const id = graph.operator(learner)?.id ?? "";
  const [, league = []] = Object.entries(LEAGUES).find(([ending]) => id.endsWith(ending)) ?? [];
  return graph.mainWire(learner, "table") ? league.filter((other) => other !== id) : [];
}

/** Ranks a learner, those beside it and the rivals that are still missing. Gives the last node. */
export function buildComparison(draft: Draft, learner: string): string {
  const { graph } = draft;
  const from = graph.mainWire(learner, "table")?.from ?? { node: learner, port: "table" };
  const beside = graph
    .outOf(from.node)
    .map(({ to }) => to.node)
    .filter((node) => rivalsOf(graph, node).length > 0);
  const added = rivalsOf(graph, learner)
    .filter((operator) => !beside.some((node) => graph.operator(node)?.id === operator))
    .map((operator) => addAfter(draft, from, operator));
  const compare = addNode(draft, "compare", placeAfter(draft.document, added[0] ?? learner));
  for (const node of [...beside, ...added])
    connect(draft, { from: { node, port: "table" }, to: { node: compare, port: "table" } });
  return compare;
}

import { useFlow, useGraph, useUi, useWorkbench } from "../editor/context";
import type { Graph } from "../flow/Graph";
import { t } from "../language/translate";
import classes from "./Components.module.css";
import { outermost } from "./ids";
import { membersOf, mostTelling } from "./members";

/** The node whose results are shown. A component shows its outputs if one of them was asked for. */
export function useShownNode(): string | null {
  const watched = useUi((ui) => ui.watched);
  const resultsTab = useUi((ui) => ui.resultsTab);
  const graph = useGraph();
  const { outputs } = graph.ports(watched ?? "");
  const asksForOutput = outputs.some(({ name }) => name === resultsTab);
  return useFlow((state) =>
    watched === null || asksForOutput ? watched : mostTelling(state, graph, watched),
  );
}

/** An inner node's title, after those of the components between it and the canvas. */
export function pathTo(graph: Graph, node: string): string {
  const steps = node.split("/");
  return steps
    .slice(1)
    .map((_, index) => graph.title(steps.slice(0, index + 2).join("/")))
    .join(" › ");
}

/** Chooses between a component's outputs and the results of each node inside it. */
export function InnerChoice({ node }: { node: string }) {
  const bench = useWorkbench();
  const graph = useGraph();
  const component = outermost(node);
  const members = membersOf(graph.catalog, component);
  const [output] = graph.ports(component).outputs;
  if (members.length === 0) return null;
  const choices = [
    ...(output ? [{ id: component, title: t("Its outputs") }] : []),
    ...members.map((id) => ({ id, title: pathTo(graph, id) })),
  ];
  return (
    <fieldset className={classes.strip} aria-label={t("Results of")}>
      {choices.map(({ id, title }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === node}
          onClick={() => bench.showResults(id, id === component ? output?.name : null)}
        >
          {title}
        </button>
      ))}
    </fieldset>
  );
}

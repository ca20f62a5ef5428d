import type { Headline, Problem, ReportContent, ReportedNode } from "../connection/protocol";
import { Catalog } from "../flow/Catalog";
import { type FlowDocument, isObject, isPoint, own, type Point } from "../flow/document";
import { Graph } from "../flow/Graph";
import { missingPositions, positionOf } from "../flow/layout";

export type Standing = "done" | "failed" | "not-run" | "bypassed";

/** A node as the report shows it. */
export interface Entry extends ReportedNode {
  /** The id of its section. A node's own name may be any text. */
  anchor: string;
  position: Point;
  standing: Standing;
  problems: Problem[];
  headline?: Headline;
}

/** A report's content, wired and laid out as the editor would. */
export class ReportedFlow {
  readonly graph: Graph;
  /** From left to right. */
  readonly entries: Entry[];

  constructor(
    readonly content: ReportContent,
    icons: Record<string, string>,
  ) {
    const operators = content.operators.map((operator) => ({
      ...operator,
      icon: operator.icon.startsWith("data:") ? operator.icon : (own(icons, operator.icon) ?? ""),
    }));
    const document = documentOf(content);
    this.graph = new Graph(document, new Catalog(operators));
    const arranged = missingPositions(this.graph);
    this.entries = content.nodes
      .map((node, index) => {
        const problems = content.problems.filter((problem) => problem.node === node.id);
        return {
          ...node,
          title: this.graph.title(node.id),
          anchor: `node-${index}`,
          position: arranged.get(node.id) ?? positionOf(document, node.id),
          standing: standingOf(node, problems),
          problems,
          headline: node.results?.views.find((view) => view.type === "Headline"),
        };
      })
      .sort((a, b) => a.position[0] - b.position[0] || a.position[1] - b.position[1]);
  }

  /** That of the flow as a whole. */
  get standing(): Standing {
    if (this.content.problems.length > 0) return "failed";
    return this.entries.some(({ standing }) => standing === "not-run") ? "not-run" : "done";
  }

  entry(node: string | null): Entry | undefined {
    return this.entries.find(({ id }) => id === node);
  }
}

function standingOf({ bypass, results }: ReportedNode, problems: Problem[]): Standing {
  if (bypass) return "bypassed";
  if (problems.length > 0) return "failed";
  return results ? "done" : "not-run";
}

/** The user's layout holds only if it has a place for every node. */
function documentOf({ nodes, layout }: ReportContent): FlowDocument {
  const complete = isObject(layout) && nodes.every(({ id }) => isPoint(own(layout, id)));
  return {
    nodes: Object.fromEntries(
      nodes.map(({ id, operator, title, inputs, settings }) => [
        id,
        { operator, title, inputs, settings: isObject(settings) ? settings : {} },
      ]),
    ),
    layout: complete ? layout : {},
  };
}

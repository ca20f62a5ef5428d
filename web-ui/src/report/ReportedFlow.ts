import { isComponent } from "../components/ids";
import type {
  Category,
  Headline,
  Problem,
  ReportContent,
  ReportedNode,
  Results,
} from "../connection/protocol";
import { Catalog } from "../flow/Catalog";
import {
  type FlowDocument,
  type FlowNode,
  isObject,
  isPoint,
  type JsonObject,
  own,
  type Point,
} from "../flow/document";
import { Graph } from "../flow/Graph";
import { missingPositions, positionOf } from "../flow/layout";

export type Standing = "done" | "failed" | "not-run" | "bypassed";

/** A node as the report shows it. */
export interface Entry {
  id: string;
  /** The id of its section. A node's own name may be any text. */
  anchor: string;
  operator: string;
  /** Absent if its operator is not installed. */
  look?: { category: Category; icon?: string };
  title: string;
  settings: JsonObject;
  standing: Standing;
  problems: Problem[];
  results?: Results;
  milliseconds: number;
  headline?: Headline;
  /** Where it is drawn, unless it is inside a component. */
  position?: Point;
}

/** A report's content, wired and laid out as the editor would. */
export class ReportedFlow {
  readonly graph: Graph;
  /** From left to right. What is inside a component follows that component. */
  readonly entries: Entry[] = [];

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
    const placed = Object.entries(document.nodes)
      .map(([id, node]) => ({ id, node, at: arranged.get(id) ?? positionOf(document, id) }))
      .sort((a, b) => a.at[0] - b.at[0]);
    for (const { id, node, at } of placed) {
      const title = this.graph.title(id);
      this.add(id, node, title, at);
      for (const inner of this.within(id).filter((other) => other.id !== id)) {
        const stated = { operator: inner.operator, bypass: inner.bypass };
        this.add(inner.id, stated, `${title} › ${this.graph.catalog.title(stated)}`);
      }
    }
  }

  /** That of the flow as a whole. */
  get standing(): Standing {
    return standingOf(this.content.nodes, this.content.problems);
  }

  entry(node: string | null): Entry | undefined {
    return this.entries.find(({ id }) => id === node);
  }

  private add(id: string, node: FlowNode, title: string, position?: Point): void {
    const ran = this.content.nodes.find((other) => other.id === id);
    const problems = this.content.problems.filter(({ node }) => isWithin(node, id));
    const settings = ran?.settings ?? node.settings;
    this.entries.push({
      id,
      anchor: `node-${this.entries.length}`,
      operator: node.operator,
      look: isComponent(node.operator)
        ? { category: "components" }
        : this.graph.catalog.find(node.operator),
      title,
      settings: isObject(settings) ? settings : {},
      standing: node.bypass ? "bypassed" : standingOf(this.within(id), problems),
      problems: problems.filter(({ node }) => node === id),
      results: ran?.results ?? undefined,
      milliseconds: ran?.milliseconds ?? 0,
      headline: ran?.results?.views.find((view) => view.type === "Headline"),
      position,
    });
  }

  private within(outer: string): ReportedNode[] {
    return this.content.nodes.filter(({ id }) => isWithin(id, outer));
  }
}

const isWithin = (id: string | null, outer: string) =>
  `${id}/`.startsWith(`${outer}/`) && id !== null;

function standingOf(nodes: ReportedNode[], problems: Problem[]): Standing {
  if (problems.length > 0) return "failed";
  return nodes.every(({ bypass, done }) => bypass || done) ? "done" : "not-run";
}

/** The user's layout holds only if it has a place for every node. */
function documentOf({ stated, layout }: ReportContent): FlowDocument {
  const nodes = (stated ?? {}) as FlowDocument["nodes"];
  const complete = isObject(layout) && Object.keys(nodes).every((id) => isPoint(own(layout, id)));
  return { nodes, layout: complete ? layout : {} };
}

import type { Category, InnerNode, OperatorInfo } from "../connection/protocol";
import { categoryName } from "../language/terms";
import { translated } from "../language/translate";
import type { FlowNode } from "./document";

const CATEGORIES: Category[] = [
  "read",
  "rows",
  "columns",
  "prepare",
  "learn",
  "evaluate",
  "explore",
  "write",
  "components",
];

/** The installed operators, and the components that the open flow can use. */
export class Catalog {
  readonly all: OperatorInfo[];
  private readonly byId: Map<string, OperatorInfo>;

  constructor(
    operators: OperatorInfo[],
    /** The nodes inside the open flow's components, by ids such as `prepare/scale`. */
    readonly inside: Record<string, InnerNode> = {},
  ) {
    this.all = operators.toSorted(
      (a, b) => CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category),
    );
    this.byId = new Map(operators.map((operator) => [operator.id, operator]));
  }

  find(id: string | undefined): OperatorInfo | undefined {
    return this.byId.get(id ?? "");
  }

  title(node: FlowNode): string {
    return node.title || translated(this.find(node.operator)?.title ?? node.operator);
  }
}

/** The operators that hold every word of a query, in either language. Matching titles lead. */
export function search(operators: OperatorInfo[], query: string): OperatorInfo[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const holds = (...texts: string[]) => {
    const text = texts
      .flatMap((english) => [english, translated(english)])
      .join(" ")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const byTitle = operators.filter(({ id, title }) => holds(id, title));
  const byHelp = operators.filter(({ title, help, category }) =>
    holds(title, help, categoryName(category)),
  );
  return [...new Set([...byTitle, ...byHelp])];
}

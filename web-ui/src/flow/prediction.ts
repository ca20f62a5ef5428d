import type { ColumnInfo, Profile, Role, Task } from "../connection/protocol";
import type { Draft } from "./Draft";
import type { JsonObject } from "./document";
import { addNode, connect, splice } from "./edits";
import type { End, Graph, Wire } from "./Graph";
import { placeAfter, STEP } from "./layout";

/** Whole numbers with up to this many values are more likely codes than amounts. */
const FEW_CODES = 10;
const MAX_CLASSES = 1000;
const ID_NAME = /(^|[\s_.-])(id|ID|Id)$|[a-z](ID|Id)$|^(编号|序号)$/;

type Step = [operator: string, settings: JsonObject];

interface Goal {
  table: End;
  label: string;
  task: Task;
  /** The columns as they are before any node has learned from them. */
  raw: ColumnInfo[];
  ignore: string[];
}

/** The ways in which a column can be predicted, the likeliest first. */
export function tasksFor({ type, role }: ColumnInfo, { distinct }: Profile, rows: number): Task[] {
  if ((role !== "feature" && role !== "label") || (distinct !== null && distinct < 2)) return [];
  if (type === "text" || type === "boolean") {
    return distinct !== null && distinct <= Math.min(MAX_CLASSES, rows / 2) ? ["classes"] : [];
  }
  if (type !== "integer" && type !== "number") return [];
  if (distinct === null) return ["numbers"];
  const codes = distinct === 2 || (type === "integer" && distinct <= FEW_CODES);
  return codes ? ["classes", "numbers"] : ["numbers", "classes"];
}

/** Row numbers and ids. In a file that is sorted by its label, they would give the label away. */
export function identifiers(columns: ColumnInfo[], profiles: Profile[], label: string): string[] {
  const byColumn = new Map(profiles.map((profile) => [profile.column, profile]));
  const features = columns.filter(({ name, role }) => role === "feature" && name !== label);
  const found = features.filter(({ name, type }) => {
    const profile = byColumn.get(name);
    return (
      type === "integer" && (profile?.serial || (ID_NAME.test(name) && profile?.distinct === null))
    );
  });
  return found.length < features.length ? found.map(({ name }) => name) : [];
}

/** Builds split, roles, learner and evaluation for a table, and gives the last node. */
export function buildPrediction(draft: Draft, { table, label, task, raw, ignore }: Goal): string {
  const has = (role: Role) => raw.some((column) => column.role === role);
  const early = wireBeforeLearning(draft.graph, table.node);
  const labelIsRaw = raw.some(({ name }) => name === label);
  const roles: Step = ["set-roles", { label, ...(ignore.length > 0 && { ignore }) }];
  const split: Step = ["split", task === "classes" && labelIsRaw ? { stratify: label } : {}];
  const rolesLead = labelIsRaw && !has("label");
  const leading = [...(has("part") ? [] : [split]), ...(rolesLead ? [roles] : [])];
  const trailing: Step[] = [
    ...(early ? [] : leading),
    ...(rolesLead ? [] : [roles]),
    [task === "classes" ? "mlp-classifier" : "mlp-regressor", {}],
    ["evaluate", {}],
  ];
  if (early) insert(draft, early, leading);
  return append(draft, table, trailing);
}

function insert(draft: Draft, wire: Wire, steps: Step[]): void {
  let { from } = wire;
  for (const [operator, settings] of steps) {
    const node = addNode(draft, operator, [0, 0], settings);
    splice(draft, node, { from, to: wire.to });
    from = { node, port: "table" };
  }
}

function append(draft: Draft, table: End, steps: Step[]): string {
  const [x, y] = placeAfter(draft.document, table.node, steps.length);
  let from = table;
  for (const [index, [operator, settings]] of steps.entries()) {
    const node = addNode(draft, operator, [x + index * STEP[0], y], settings);
    connect(draft, { from, to: { node, port: "table" } });
    from = { node, port: "table" };
  }
  return from.node;
}

/** The wire into the first node of a chain that learns. The split and the roles go there. */
export function wireBeforeLearning(graph: Graph, last: string): Wire | undefined {
  const chain = new Set([last]);
  let earliest: Wire | undefined;
  for (const node of chain) {
    const wire = graph.mainWire(node, "table");
    if (!wire) break;
    if (graph.operator(node)?.traits.includes("learns")) earliest = wire;
    chain.add(wire.from.node);
  }
  return earliest;
}

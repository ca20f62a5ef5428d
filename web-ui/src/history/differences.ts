import equal from "fast-deep-equal";
import type { Catalog } from "../flow/Catalog";
import {
  asDocument,
  type FlowDocument,
  type FlowNode,
  isObject,
  type JsonObject,
  own,
} from "../flow/document";
import { Graph } from "../flow/Graph";
import { spell } from "../inspector/values";
import { portName } from "../language/terms";
import { t, translated } from "../language/translate";
import type { Json, RunRecord } from "./records";
import { describeData, nodeName } from "./wording";

/** One thing that two runs did not have in common. A side that lacks it is null. */
export interface Difference {
  kind: "data" | "seed" | "parameter" | "node" | "wire" | "setting" | "code";
  subject: string;
  before: string | null;
  after: string | null;
}

type Pair<T> = [before: T, after: T];

/** All that can make the results of two runs differ. Titles, notes and the layout cannot. */
export function differences(records: Pair<RunRecord>, catalog: Catalog): Difference[] {
  const [before, after] = records;
  const stated = [
    ...differing("seed", t("Seed"), String(before.run.seed), String(after.run.seed)),
    ...keysOf(before.run.parameters, after.run.parameters).flatMap((name) =>
      differingValues(
        "parameter",
        name,
        own(before.run.parameters, name),
        own(after.run.parameters, name),
      ),
    ),
    ...ofFlows([asDocument(before.document), asDocument(after.document)], catalog),
    ...ofComponents(records, catalog),
  ];
  return [...ofData(records, catalog), ...(stated.length > 0 ? stated : ofCode(records, catalog))];
}

function ofData([before, after]: Pair<RunRecord>, catalog: Catalog): Difference[] {
  return after.data.flatMap((source): Difference[] => {
    const earlier = before.data.find(({ node }) => node === source.node);
    if (!earlier || earlier.fingerprint === source.fingerprint) return [];
    const subject = nodeName(asDocument(after.document), source.node, catalog);
    return [{ kind: "data", subject, before: describeData(earlier), after: describeData(source) }];
  });
}

function ofFlows(documents: Pair<FlowDocument>, catalog: Catalog): Difference[] {
  const graphs: Pair<Graph> = [new Graph(documents[0], catalog), new Graph(documents[1], catalog)];
  return keysOf(documents[0].nodes, documents[1].nodes).flatMap((id) => {
    const [before, after] = documents.map(({ nodes }) => own(nodes, id));
    const name = nodeName(documents[after ? 1 : 0], id, catalog);
    const sameOperator = before && after && before.operator === after.operator;
    return [
      ...differing("node", name, roleOf(before, catalog), roleOf(after, catalog)),
      ...(before && after ? ofWires(graphs, id, name) : []),
      ...(sameOperator ? ofSettings([before, after], name, catalog) : []),
    ];
  });
}

function roleOf(node: FlowNode | undefined, catalog: Catalog): string | null {
  if (!node) return null;
  const operator = catalog.title({ operator: node.operator });
  return node.bypass ? `${operator} · ${t("Bypassed")}` : operator;
}

function ofWires(graphs: Pair<Graph>, node: string, name: string): Difference[] {
  const ports = new Set(graphs.flatMap((graph) => graph.into(node).map(({ to }) => to.port)));
  return [...ports].flatMap((port) => {
    const [before, after] = graphs.map((graph) =>
      graph
        .sources({ node, port })
        .map((from) => `${from.node}.${from.port}`)
        .join(", "),
    );
    return differing("wire", `${name} · ${portName(port)}`, before || null, after || null);
  });
}

/** A setting that is left out has its default, and so is no different from one that states it. */
function ofSettings(nodes: Pair<FlowNode>, name: string, catalog: Catalog): Difference[] {
  const declared = catalog.find(nodes[1].operator)?.settings ?? [];
  return keysOf(nodes[0].settings, nodes[1].settings).flatMap((key) => {
    const setting = declared.find((candidate) => candidate.name === key);
    const [before, after] = nodes.map(({ settings }) => own(settings, key) ?? setting?.fallback);
    const subject = `${name} · ${setting ? translated(setting.label) : key}`;
    return differingValues("setting", subject, before, after);
  });
}

function ofComponents([before, after]: Pair<RunRecord>, catalog: Catalog): Difference[] {
  return Object.entries(after.components).flatMap(([path, document]) => {
    const earlier = own(before.components, path);
    if (!earlier) return [];
    const [was, is] = [asDocument(earlier), asDocument(document)];
    const [defaultsWere, defaultsAre] = [defaultsOf(earlier), defaultsOf(document)];
    return [
      ...keysOf(defaultsWere, defaultsAre).flatMap((name) =>
        differingValues("parameter", name, own(defaultsWere, name), own(defaultsAre, name)),
      ),
      ...ofFlows([was, is], catalog),
    ].map((found) => ({ ...found, subject: `${path} › ${found.subject}` }));
  });
}

function defaultsOf(component: Json): Record<string, Json> {
  const { parameters } = component as { parameters?: Record<string, { default?: Json }> };
  return Object.fromEntries(
    Object.entries(parameters ?? {}).map(([name, declared]) => [name, declared.default ?? null]),
  );
}

/** A result's key covers the operator's code, so only that can have changed it in an equal flow. */
function ofCode([before, after]: Pair<RunRecord>, catalog: Catalog): Difference[] {
  return Object.entries(after.addresses).flatMap(([node, { settings }]) =>
    differing(
      "code",
      nodeName(asDocument(after.document), node, catalog),
      (own(before.addresses, node)?.settings ?? settings).slice(0, 8),
      settings.slice(0, 8),
    ),
  );
}

function differing(
  kind: Difference["kind"],
  subject: string,
  before: string | null,
  after: string | null,
): Difference[] {
  return before === after ? [] : [{ kind, subject, before, after }];
}

function differingValues(
  kind: Difference["kind"],
  subject: string,
  before: Json = null,
  after: Json = null,
): Difference[] {
  if (equal(before, after)) return [];
  const [was, is] = [partsOf(before), partsOf(after)];
  if (was && is && (!Array.isArray(after) || equal(Object.keys(was), Object.keys(is)))) {
    return keysOf(was, is).flatMap((key) =>
      differingValues(kind, `${subject} · ${key}`, own(was, key), own(is, key)),
    );
  }
  const spelled = (value: Json) => (value === null ? null : spell(value));
  return [{ kind, subject, before: spelled(before), after: spelled(after) }];
}

/** A group's fields, or a list's groups by their number. A parameter's use ("$…") is one value. */
function partsOf(value: Json): JsonObject | undefined {
  if (isObject(value))
    return Object.keys(value).some((key) => key.startsWith("$")) ? undefined : value;
  if (!Array.isArray(value) || !value.every(isObject)) return undefined;
  return Object.fromEntries(value.map((item, index) => [index + 1, item]));
}

function keysOf(before: object = {}, after: object = {}): string[] {
  return [...new Set([...Object.keys(after), ...Object.keys(before)])];
}

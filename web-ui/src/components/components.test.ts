import fc from "fast-check";
import { expect, test } from "vitest";
import type { OperatorInfo, PortInfo, Setting } from "../connection/protocol";
import { Catalog } from "../flow/Catalog";
import { excerpt, paste } from "../flow/clipboard";
import { Draft } from "../flow/Draft";
import { asList, type FlowDocument } from "../flow/document";
import { Graph } from "../flow/Graph";
import { Extraction } from "./Extraction";
import { Inlining } from "./Inlining";
import { portOf, reachesInside } from "./ids";

const FILE = "part.flow.json";
const TABLE: PortInfo = { name: "table", type: "table", arity: "one" };
const MODEL: PortInfo = { name: "model", type: "model", arity: "one" };
const setting = (name: string, widget: Setting["widget"] = null) =>
  ({ name, label: name, widget, accepts: { type: "Anything" } }) as Setting;

const PATH: Setting = { ...setting("path"), accepts: { type: "FilePath", written: false } };

const OPERATORS = [
  { id: "read", ports: { inputs: [], outputs: [TABLE] }, settings: [PATH] },
  { id: "union", ports: { inputs: [{ ...TABLE, arity: "many" }], outputs: [TABLE] }, settings: [] },
  { id: "sql", ports: { inputs: [TABLE], outputs: [TABLE] }, settings: [setting("query", "sql")] },
  { id: "learn", ports: { inputs: [TABLE], outputs: [TABLE, MODEL] }, settings: [setting("l2")] },
  {
    id: "tune",
    ports: { inputs: [MODEL], outputs: [] },
    settings: [setting("space", "search-space")],
  },
].map((operator) => ({ title: operator.id, ...operator })) as OperatorInfo[];

/** Makes a component, and describes it as the server would. */
function packed(document: FlowDocument, items: string[], chosen: string[] = [], file = FILE) {
  const draft = new Draft(document, new Catalog(OPERATORS));
  const { component, replace } = new Extraction(draft.graph, items).withSettings(chosen);
  replace(draft, "k", file);
  const ports = (side: string) =>
    Object.values(component.nodes)
      .flatMap((node) => portOf(node) ?? [])
      .filter((port) => port.side === side)
      .map(({ name, cargo }) => ({ name, type: cargo, arity: "one" }));
  const info = {
    id: file,
    ports: { inputs: ports("input"), outputs: ports("output") },
    settings: [],
  };
  return {
    component,
    host: new Draft(draft.document, new Catalog([...OPERATORS, info as OperatorInfo])),
  };
}

function unpacked({ component, host }: ReturnType<typeof packed>): FlowDocument {
  new Inlining(host, "k", component).apply();
  return host.document;
}

const training: FlowDocument = {
  parameters: { least: { type: "number", default: 1 } },
  nodes: {
    read: { operator: "read" },
    sql: {
      operator: "sql",
      inputs: { table: "read" },
      settings: { query: { $text: ["x > ", { $parameter: "least" }] } },
    },
    learn: { operator: "learn", inputs: { table: "sql" }, settings: { l2: 3 } },
    tune: {
      operator: "tune",
      inputs: { model: "learn" },
      settings: { space: { "learn.l2": [1, 2] } },
    },
  },
  layout: { read: [0, 0], sql: [230, 0], learn: [460, 0], tune: [690, 0] },
};

test("a component gets the settings that are searched, and the parameters that its nodes use", () => {
  const { component, host } = packed(training, ["sql", "learn"]);

  expect(component.parameters).toEqual({
    l2: { type: "setting", default: 3, label: "l2" },
    least: { type: "number", default: 1 },
  });
  expect(host.document.nodes).toEqual({
    read: { operator: "read" },
    k: { operator: FILE, inputs: { table: "read" }, settings: { least: { $parameter: "least" } } },
    tune: {
      operator: "tune",
      inputs: { model: "k.model" },
      settings: { space: { "k.l2": [1, 2] } },
    },
  });
});

test("expanding gives back the flow, with its places", () => {
  expect(unpacked(packed(training, ["sql", "learn"]))).toEqual(training);
});

test("a value that is part of SQL stays a parameter when its component is expanded", () => {
  const both = packed(training, ["sql"]);
  both.host.set(["nodes", "k", "settings", "least"], 7);

  const { parameters, nodes } = unpacked(both);

  expect(parameters["least-2"]).toEqual({ type: "number", default: 7 });
  expect(nodes.sql.settings).toEqual({ query: { $text: ["x > ", { $parameter: "least-2" }] } });
});

test("a node with a setting that its component has lost is not expanded", () => {
  const both = packed(training, ["learn"]);
  both.host.set(["nodes", "k", "settings", "old"], 7);

  expect(() => unpacked(both)).toThrow("that the component lacks");
});

test("a component in another folder is expanded, unless it names a file", () => {
  const from = (items: string[]) => {
    const both = packed(
      { nodes: { ...training.nodes, read: { operator: "read", settings: { path: "a.csv" } } } },
      items,
      [],
      "parts/part.flow.json",
    );
    return () => unpacked(both).nodes;
  };

  expect(from(["learn"])().learn).toEqual(training.nodes.learn);
  expect(from(["read"])).toThrow("its paths would lead elsewhere");
});

test("a search that is pasted with its learner tries the settings of the copy", () => {
  const draft = new Draft(training, new Catalog(OPERATORS));

  paste(draft, excerpt(training, ["learn", "tune"]), [0, 300], "keep");

  expect(draft.document.nodes["tune-2"]).toEqual({
    operator: "tune",
    inputs: { model: "learn-2" },
    settings: { space: { "learn-2.l2": [1, 2] } },
  });
});

test("a node between the chosen ones is named", () => {
  const graph = new Graph(training, new Catalog(OPERATORS));

  expect(new Extraction(graph, ["read", "learn"]).gap).toBe("sql");
  expect(new Extraction(graph, ["read", "sql"]).gap).toBeUndefined();
});

test("any nodes of any flow come back with every wire in its place, repeats too", () => {
  const sources = fc.array(fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), { maxLength: 7 });
  const wiresOf = ({ nodes }: FlowDocument) =>
    Object.fromEntries(
      Object.entries(nodes).map(([id, { inputs }]) => [id, asList(inputs?.table)]),
    );
  fc.assert(
    fc.property(sources, fc.array(fc.nat(), { minLength: 1 }), (wires, picks) => {
      const nodes: FlowDocument["nodes"] = { n0: { operator: "read" } };
      for (const [index, from] of wires.entries()) {
        const table = from.map((number) => `n${number % (index + 1)}`);
        nodes[`n${index + 1}`] = { operator: "union", inputs: { table } };
      }
      const items = picks.map((pick) => `n${pick % (wires.length + 1)}`);
      fc.pre(!new Extraction(new Graph({ nodes }, new Catalog(OPERATORS)), items).gap);

      expect(wiresOf(unpacked(packed({ nodes }, items)))).toEqual(wiresOf({ nodes }));
    }),
    { seed: 1 },
  );
});

test("an edit may neither change nor wire a node inside a component", () => {
  const edit = (value: string, ...path: string[]) => reachesInside([{ path, value }]);

  expect(edit("x", "nodes", "k/scale", "settings", "method")).toBe(true);
  expect(edit("k/scale", "nodes", "new", "inputs", "table")).toBe(true);
  expect(edit("data/a.csv", "nodes", "read", "settings", "path")).toBe(false);
});

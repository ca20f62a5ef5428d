import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ColumnInfo, OperatorInfo, PortInfo, Profile } from "../connection/protocol";
import { Catalog } from "./Catalog";
import { applyChanges, invert, tidied } from "./changes";
import { excerpt, paste } from "./clipboard";
import { Draft } from "./Draft";
import type { FlowDocument } from "./document";
import { addNode, applyFix, connect, remove, splice } from "./edits";
import { missingPositions } from "./layout";
import { buildPrediction, identifiers, tasksFor } from "./prediction";

const TABLE: PortInfo = { name: "table", type: "table", arity: "one" };
const MODEL: PortInfo = { name: "model", type: "model", arity: "one" };

function operator(id: string, inputs: PortInfo[], outputs: PortInfo[], traits: string[] = []) {
  return {
    id,
    title: id,
    category: "rows",
    version: 1,
    ports: { inputs, outputs },
    settings: [],
    traits,
  } as OperatorInfo;
}

const catalog = new Catalog([
  operator("read", [], [TABLE]),
  operator("split", [TABLE], [TABLE]),
  operator("set-roles", [TABLE], [TABLE]),
  operator("scale", [TABLE], [TABLE], ["learns"]),
  operator("union", [{ ...TABLE, arity: "many" }], [TABLE]),
  operator("mlp-classifier", [TABLE], [TABLE, MODEL], ["learns"]),
  operator("evaluate", [TABLE], []),
]);

function chain(...operators: string[]): Draft {
  const draft = new Draft({ nodes: {} }, catalog);
  const nodes = operators.map((id, index) => addNode(draft, id, [230 * index, 0]));
  for (const [index, node] of nodes.slice(1).entries()) connect(draft, wire(nodes[index], node));
  return new Draft(draft.document, catalog);
}

const wire = (from: string, to: string, port = "table") => ({
  from: { node: from, port },
  to: { node: to, port: "table" },
});
const wiresOf = ({ graph }: Draft) =>
  graph.wires.map(({ from, to }) => `${from.node} > ${to.node}`).sort();
const leftToRight = ({ document: { layout } }: Draft) =>
  Object.keys(layout).sort((a, b) => layout[a][0] - layout[b][0]);

describe("wires", () => {
  test("one that cannot work is refused with the reason", () => {
    const { graph } = chain("read", "scale", "mlp-classifier", "evaluate");
    expect(graph.objection(wire("mlp-classifier", "scale"))).toBe("This wire would close a loop.");
    expect(graph.objection(wire("mlp-classifier", "evaluate", "model"))).toBe(
      "This input takes a table, but the wire carries a model.",
    );
    expect(graph.objection(wire("read", "evaluate"))).toBeUndefined();
  });

  test("a second one replaces the first, unless the input takes many", () => {
    const draft = chain("read", "scale", "union", "evaluate");
    connect(draft, wire("read", "union"));
    connect(draft, wire("read", "evaluate"));
    expect(draft.document.nodes.union.inputs).toEqual({ table: ["scale", "read"] });
    expect(draft.document.nodes.evaluate.inputs).toEqual({ table: "read" });
  });

  test("splicing makes room for the new node", () => {
    const draft = chain("read", "split", "evaluate");
    splice(draft, addNode(draft, "scale", [100, 30]), wire("read", "split"));
    expect(wiresOf(draft)).toEqual(["read > scale", "scale > split", "split > evaluate"]);
    expect(draft.document.layout).toEqual({
      read: [0, 0],
      scale: [230, 0],
      split: [460, 0],
      evaluate: [690, 0],
    });
  });

  test("a chain closes over deleted nodes", () => {
    const draft = chain("read", "split", "scale", "evaluate");
    remove(draft, ["split", "scale"]);
    expect(wiresOf(draft)).toEqual(["read > evaluate"]);
  });

  test("a fix that moves a node along its chain also moves it on the canvas", () => {
    const draft = chain("read", "scale", "split", "set-roles", "evaluate");
    const sources = { scale: "set-roles", split: "read", evaluate: "scale" };
    applyFix(draft, {
      label: "",
      changes: Object.entries(sources).map(([node, value]) => ({
        path: ["nodes", node, "inputs", "table"],
        value,
      })),
    });
    expect(leftToRight(draft)).toEqual(["read", "split", "set-roles", "scale", "evaluate"]);
  });
});

test("pasted nodes are wired to each other, and not to namesakes in the new flow", () => {
  const draft = chain("read", "split", "scale");
  paste(draft, excerpt(draft.document, ["split", "scale"]), [0, 220], "drop");
  expect(wiresOf(draft)).toEqual(["read > split", "split > scale", "split-2 > scale-2"]);
  expect(draft.document.layout["scale-2"]).toEqual([230, 220]);
});

test("a flow without a layout is laid out from left to right, whatever its nodes are called", () => {
  const nodes = {
    constructor: { operator: "scale", inputs: { table: "toString" } },
    toString: { operator: "read" },
  };
  expect([...missingPositions(new Draft({ nodes }, catalog).graph)]).toEqual([
    ["constructor", [230, 0]],
    ["toString", [0, 0]],
  ]);
});

test("the inverse of any changes gives back the flow", () => {
  const start: FlowDocument = chain("read", "split").document;
  const path = fc.oneof(
    fc.tuple(
      fc.constant("nodes"),
      fc.constantFrom("read", "split"),
      fc.constantFrom("settings", "inputs"),
      fc.constantFrom("table", "__proto__"),
    ),
    fc.tuple(fc.constantFrom("layout", "notes"), fc.constantFrom("read", "split", "other")),
  );
  const change = fc.record(
    { path, value: fc.constantFrom(null, 0, "", [1, 2], { a: 1 }) },
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(fc.array(change), (wanted) => {
      const changes = tidied(start, wanted);
      const changed = applyChanges(start, changes);
      expect(applyChanges(changed, tidied(changed, invert(start, changes)))).toEqual(start);
    }),
    { seed: 1 },
  );
});

describe("predicting a column", () => {
  const column = (name: string, type: ColumnInfo["type"]): ColumnInfo => ({
    name,
    type,
    role: "feature",
  });
  const profile = (name: string, distinct: number | null, serial = false): Profile => ({
    column: name,
    bars: [],
    distinct,
    serial,
  });
  const goal = {
    label: "y",
    task: "classes" as const,
    raw: [column("x", "number"), column("y", "text")],
    ignore: [],
  };

  test("the split and the roles come before anything that learns", () => {
    const draft = chain("read", "scale");
    buildPrediction(draft, { ...goal, table: { node: "scale", port: "table" } });
    expect(leftToRight(draft)).toEqual([
      "read",
      "split",
      "set-roles",
      "scale",
      "mlp-classifier",
      "evaluate",
    ]);
    expect(wiresOf(draft)).toContain("set-roles > scale");
    expect(draft.document.nodes.split.settings).toEqual({ stratify: "y" });
  });

  test("a table that has been split is not split again", () => {
    const draft = chain("read", "split");
    const raw = [...goal.raw, { ...column("part", "text"), role: "part" as const }];
    buildPrediction(draft, { ...goal, raw, table: { node: "split", port: "table" } });
    expect(leftToRight(draft)).toEqual([
      "read",
      "split",
      "set-roles",
      "mlp-classifier",
      "evaluate",
    ]);
  });

  test("codes are classes, amounts are numbers, and names are neither", () => {
    expect(tasksFor(column("y", "integer"), profile("y", 2), 100)[0]).toBe("classes");
    expect(tasksFor(column("y", "integer"), profile("y", null), 100)).toEqual(["numbers"]);
    expect(tasksFor(column("y", "text"), profile("y", 99), 100)).toEqual([]);
  });

  test("row numbers and ids are ignored", () => {
    const names = ["n", "customerId", "paid", "store_id"];
    const profiles = [
      profile("n", null, true),
      profile("customerId", null),
      profile("paid", null),
      profile("store_id", 4),
    ];
    expect(
      identifiers(
        names.map((name) => column(name, "integer")),
        profiles,
        "y",
      ),
    ).toEqual(["n", "customerId"]);
  });
});

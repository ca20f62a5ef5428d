import { expect, test } from "vitest";
import type { OperatorInfo, PortInfo } from "../connection/protocol";
import { Catalog } from "./Catalog";
import { Draft } from "./Draft";
import type { FlowDocument } from "./document";
import { disconnect } from "./edits";
import { Graph, wireId } from "./Graph";

const TABLE: PortInfo = { name: "table", type: "table", arity: "one" };
const MODEL: PortInfo = { name: "model", type: "model", arity: "one" };

const catalog = new Catalog([
  { id: "read", ports: { inputs: [], outputs: [TABLE] } },
  { id: "predict", ports: { inputs: [MODEL, TABLE], outputs: [TABLE] } },
  { id: "union", ports: { inputs: [{ ...TABLE, arity: "many" }], outputs: [TABLE] } },
] as OperatorInfo[]);

const document: FlowDocument = {
  nodes: {
    read: { operator: "read" },
    gone: { operator: "missing", inputs: { left: "read" } },
    predict: { operator: "predict", inputs: { model: "gone", table: "read" } },
    union: { operator: "union", inputs: { table: ["gone.rejected", "gone", "read"] } },
  },
};

test("every wire to and from a missing operator shows", () => {
  expect(new Graph(document, catalog).wires.map(wireId)).toEqual([
    "read.table.gone.left",
    "gone.model.predict.model",
    "read.table.predict.table",
    "gone.rejected.union.table",
    "gone.table.union.table",
    "read.table.union.table",
  ]);
});

test("removing one wire leaves those of a missing operator as they were spelled", () => {
  const draft = new Draft(document, catalog);
  disconnect(draft, {
    from: { node: "read", port: "table" },
    to: { node: "union", port: "table" },
  });
  expect(draft.document.nodes.union.inputs).toEqual({ table: ["gone.rejected", "gone"] });
});

test("a wire shows even if an installed operator no longer has its port", () => {
  const nodes = {
    read: { operator: "read" },
    old: { operator: "union", inputs: { rows: "read.all" } },
  };
  expect(new Graph({ nodes }, catalog).wires.map(wireId)).toEqual(["read.all.old.rows"]);
});

import { expect, test } from "vitest";
import type { OperatorInfo } from "../connection/protocol";
import { Catalog } from "../flow/Catalog";
import { differences } from "./differences";
import { shifts } from "./metrics";
import type { Json, RunEntry, RunRecord } from "./records";

const TABLE = [{ name: "table", type: "table", arity: "one" }];

const catalog = new Catalog(
  ["Read", "Scale", "Learn"].map(
    (title) =>
      ({
        id: title.toLowerCase(),
        title,
        ports: { inputs: TABLE, outputs: TABLE },
        settings: [{ name: "rate", label: "Rate", fallback: 0.1 }],
      }) as OperatorInfo,
  ),
);

const NODES = {
  read: { operator: "read" },
  learn: { operator: "learn", inputs: { table: "read" } },
};

function record(nodes: Json, run: Partial<RunEntry> = {}, rest: Partial<RunRecord> = {}) {
  return {
    run: { seed: 1, parameters: {}, ...run },
    document: { nodes },
    components: {},
    data: [],
    addresses: {},
    ...rest,
  } as RunRecord;
}

const between = (before: RunRecord, after: RunRecord) =>
  differences([before, after], catalog).map(Object.values);

test("a title, a stated default and another spelling of a wire are no differences", () => {
  const respelled = {
    read: { operator: "read", title: "Sales" },
    learn: { operator: "learn", inputs: { table: ["read.table"] }, settings: { rate: 0.1 } },
  };
  expect(between(record(NODES), record(respelled))).toEqual([]);
});

test("nodes, wires and settings are told apart", () => {
  const changed = {
    read: { operator: "read", bypass: true },
    scale: { operator: "scale", inputs: { table: "read" } },
    learn: { operator: "learn", inputs: { table: "scale" }, settings: { rate: 0.5, odd: [1] } },
  };
  expect(between(record(NODES), record(changed))).toEqual([
    ["node", "Read", "Read", "Read · Bypassed"],
    ["node", "Scale", null, "Scale"],
    ["wire", "Learn · table", "read.table", "scale.table"],
    ["setting", "Learn · Rate", "0.1", "0.5"],
    ["setting", "Learn · odd", null, "[1]"],
  ]);
});

test("in a list of conditions, only the field that changed is shown", () => {
  const having = (...values: number[]) =>
    record({
      read: {
        operator: "read",
        settings: { where: values.map((value) => ({ column: "x", value })) },
      },
    });
  expect(between(having(1, 2), having(1, 3))).toEqual([
    ["setting", "Read · where · 2 · value", "2", "3"],
  ]);
  expect(between(having(), having(1))).toEqual([
    ["setting", "Read · where", "[]", '[{"column":"x","value":1}]'],
  ]);
});

test("data, the seed, parameters and the insides of components count too", () => {
  const of = (fingerprint: string, seed: number, month: string, rate: number) =>
    record(
      NODES,
      { seed, parameters: { month } },
      {
        data: [{ node: "read", files: ["a.csv"], fingerprint, rows: 2, columns: 1 }],
        components: { "p.flow.json": { nodes: { s: { operator: "scale", settings: { rate } } } } },
      },
    );
  expect(between(of("aa", 1, "May", 1), of("bb", 2, "June", 2))).toEqual([
    ["data", "Read", "a.csv · 2 rows · aa", "a.csv · 2 rows · bb"],
    ["seed", "Seed", "1", "2"],
    ["parameter", "month", "May", "June"],
    ["setting", "p.flow.json › Scale · Rate", "1", "2"],
  ]);
});

test("an operator's new code is named where nothing else explains its new key", () => {
  const keyed = (settings: string, seed: number) =>
    record(
      NODES,
      { seed },
      { addresses: { learn: { settings, files: "", inputs: "", identity: "" } } },
    );
  expect(between(keyed("old", 1), keyed("new", 1))).toEqual([["code", "Learn", "old", "new"]]);
  expect(between(keyed("old", 1), keyed("new", 2))).toEqual([["seed", "Seed", "1", "2"]]);
});

test("a rise is better for an accuracy, worse for a loss, and neither for anything else", () => {
  const metrics = [
    "s.R² (test)",
    "s.test.rocAuc",
    "s.test.logLoss",
    "s.mean.smape",
    "s.test.rows",
    "i.loss",
  ];
  const run = (value: number) =>
    ({
      headlines: ["s.R² (test)"],
      metrics: Object.fromEntries(metrics.map((metric) => [metric, value])),
    }) as RunEntry;
  expect(shifts(run(1), run(2)).map(({ verdict }) => verdict)).toEqual([
    "better",
    "better",
    "worse",
    "worse",
    null,
    null,
  ]);
});

import { expect, test } from "vitest";
import type { Setting } from "../connection/protocol";
import { withRole } from "./roles";
import { applies, parameterCount, readNumber, readNumbers } from "./values";

test("numbers are read in full, or not at all", () => {
  const read = (text: string) => readNumber(text, { whole: false });
  expect(["1e-6", " .5 ", ""].map(read)).toEqual([
    { value: 1e-6 },
    { value: 0.5 },
    { value: null },
  ]);
  for (const text of ["1e-", "0,5", "0x10", "1e999"]) expect(read(text)).toHaveProperty("fault");
  expect(readNumbers("0.1, 0.2 0.3")).toEqual({ value: [0.1, 0.2, 0.3] });
  expect(readNumbers("0,5")).toHaveProperty("fault");
});

test("a setting follows the stated value of another, or else the inferred one", () => {
  const solver = { name: "solver", accepts: { type: "Text" }, fallback: null } as Setting;
  const rate = { name: "rate", shownWhen: { setting: "solver", values: ["adam"] } } as Setting;
  expect(applies(rate, [solver], {}, { solver: "adam" })).toBe(true);
  expect(applies(rate, [solver], { solver: "lbfgs" }, { solver: "adam" })).toBe(false);
});

test("a column gives up its old role for a new one", () => {
  expect(withRole({ label: "a", ignore: ["b", "c"], positive: "yes" }, ["b"], "label")).toEqual({
    label: "b",
    weight: null,
    ignore: ["c"],
    positive: null,
  });
});

test("parameters are the weights and biases of each layer", () => {
  expect(parameterCount([4, 100, 50, 3])).toBe(400 + 100 + 5000 + 50 + 150 + 3);
});

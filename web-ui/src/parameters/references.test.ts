import fc from "fast-check";
import { expect, test } from "vitest";
import { Catalog } from "../flow/Catalog";
import { excerpt, paste } from "../flow/clipboard";
import { Draft } from "../flow/Draft";
import type { FlowDocument } from "../flow/document";
import { redeclare } from "./declarations";
import { markOf, textOf, valueOfText } from "./references";

test("a text without a parameter stays a text, whatever it holds", () => {
  const text = fc.string({ unit: fc.constantFrom("$", "{", "}", "a", '"', "\\", "$parameter") });
  fc.assert(
    fc.property(text, (plain) => valueOfText(plain) === plain && textOf(plain) === plain),
    { seed: 1 },
  );
});

test("a text with parameters is saved in parts, and read back as it was", () => {
  const text = `data/{a,b}-${markOf("year")}${markOf("月")}`;

  expect(valueOfText(text)).toEqual({
    $text: ["data/{a,b}-", { $parameter: "year" }, { $parameter: "月" }],
  });
  expect(textOf(valueOfText(text))).toBe(text);
});

const document: FlowDocument = {
  parameters: { a: { type: "text" }, b: { type: "number", default: 1 } },
  nodes: {
    n: {
      operator: "x",
      settings: { list: [{ value: { $parameter: "a" } }], kept: { $literal: { $parameter: "a" } } },
    },
  },
};

test("a renamed parameter keeps its place and its uses", () => {
  const draft = new Draft(document, new Catalog([]));

  redeclare(draft, "a", "z", { type: "date" });

  expect(Object.keys(draft.document.parameters)).toEqual(["z", "b"]);
  expect(draft.document.nodes.n.settings).toEqual({
    list: [{ value: { $parameter: "z" } }],
    kept: { $literal: { $parameter: "a" } },
  });
});

test("nodes that are pasted into another flow bring the parameters that they use", () => {
  const draft = new Draft({ nodes: {} }, new Catalog([]));

  paste(draft, excerpt(document, ["n"]), [0, 0], "drop");

  expect(draft.document.parameters).toEqual({ a: { type: "text" } });
});

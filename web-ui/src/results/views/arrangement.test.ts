import { expect, test } from "vitest";
import type { Chart, Grid } from "../../connection/protocol";
import { isWide, sharedHeights } from "./arrangement";

function chart(name: string, y: (number | null)[]): Chart {
  const axis = { title: "", name, categories: [], logarithmic: false, key: null };
  return {
    type: "Chart",
    title: "Curve",
    x: axis,
    y: axis,
    series: [{ name: "", mark: "line", color: -1, x: [...y.keys()], y }],
    color: null,
    subject: { output: false, conditions: [] },
    sample: null,
  };
}

test("charts of the same thing share their scale, and others keep their own", () => {
  const [flat, steep, other] = [
    chart("p", [4, 5]),
    chart("p", [1, null, 9]),
    chart("q", [-50, 50]),
  ];
  expect(sharedHeights(flat, [flat, steep, other])).toEqual([1, 9]);
  expect(sharedHeights(other, [flat, steep, other])).toBeUndefined();
});

test("a table is wide by its texts, not by its number of columns", () => {
  const grid = (...header: string[]): Grid => ({ type: "Grid", title: "", header, rows: [] });
  expect(isWide(grid("a", "b", "c", "d", "e", "f"))).toBe(false);
  expect(isWide(grid("Linear regression", "Decision tree regressor", "Random forest"))).toBe(true);
});

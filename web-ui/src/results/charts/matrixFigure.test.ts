import { expect, test } from "vitest";
import type { Key, Matrix } from "../../connection/protocol";
import type { Look } from "./look";
import { matrixFigure } from "./matrixFigure";

/** Two on the diagonal and nothing beside it, but a thousand in the corner of the other classes. */
function confusionOf(classes: number): Matrix {
  const values = Array.from({ length: classes }, (_, place) => `class ${place}`);
  const labels = [...values, "(other)"];
  const key: Key = { type: "Categories", column: "x", values, others: "together", empty: false };
  const cells = labels.map((_, y) => labels.map((_, x) => (x !== y ? 0 : x < classes ? 2 : 1000)));
  return { rowLabels: labels, columnLabels: labels, rowKey: key, columnKey: key, cells } as Matrix;
}

const drawn = (matrix: Matrix) => matrixFigure(matrix, { look: {} as Look, picks: [] });

test("the shades follow the single classes, not the many that share a cell", () => {
  expect(drawn(confusionOf(3)).option.visualMap).toMatchObject({ min: 0, max: 2 });
});

test("a large matrix leaves out its zeros, and each cell still picks its own classes", () => {
  const [layer] = drawn(confusionOf(100)).layers;

  expect(layer.series.data).toHaveLength(101);
  expect(layer.pick(7).map(({ positions }) => positions)).toEqual([[7], [7]]);
});

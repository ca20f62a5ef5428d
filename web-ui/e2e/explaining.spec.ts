import type { Editor } from "./Editor";
import { chain, expect, irisFlow, READ_IRIS, test } from "./fixtures";

/** A penalised linear model, whose answers do not hang on which other tests ran before. */
function steadyIris(seed: number) {
  return { ...irisFlow({ preset: "textbook", hidden: [], solver: "lbfgs", l2: 1 }), seed };
}

async function study(editor: Editor, title: string): Promise<void> {
  // The canvas has moved on to the node that was added last.
  await editor.node("learn").dispatchEvent("click");
  await editor.button("More about this model").click();
  await editor.page.getByRole("menuitem", { name: title }).click();
}

test("a model's information leads to its importance, curves, boundary and folds", async ({
  editor,
}) => {
  await editor.open(steadyIris(1001));
  await editor.menu("learn", "Run to here");
  await editor.button("Which columns matter?").click();
  const bars = editor.results.getByRole("figure", { name: /when a column is shuffled/ });
  await expect(bars.getByRole("rowheader")).toHaveText([/petal/, /petal/, /sepal/, /sepal/]);

  await study(editor, "Partial dependence");
  await expect(editor.results.getByRole("img", { name: "Partial dependence" })).toHaveCount(4);

  await study(editor, "Decision boundary");
  const map = editor.results.getByRole("img", { name: "Decision boundary" });
  await expect(map.locator("canvas")).toBeVisible();
  await editor.choose("Across", "sepal_width");
  expect((await editor.saved()).nodes["decision-boundary"].settings).toEqual({ x: "sepal_width" });

  await study(editor, "Cross-validate");
  const accuracies = editor.results.getByRole("row", { name: /^Accuracy/ }).getByRole("cell");
  await expect(accuracies).toHaveText([/^0\.[89]/, /^0\.0/, "0.333", ...Array(5).fill(/\d/)]);
  await expect(
    editor.results.getByRole("img", { name: "How much the score varies" }),
  ).toBeVisible();
});

test("a typed row is scored as it is typed, with its reasons", async ({ editor }) => {
  await editor.open(steadyIris(1002));
  await editor.menu("learn", "Run to here");
  await study(editor, "What if");
  const form = editor.results.getByRole("figure", { name: "What if" });
  await expect(form.getByRole("status")).toHaveText("species: versicolor");

  const length = form.getByLabel("petal_length", { exact: true });
  await form.getByLabel("petal_width", { exact: true }).fill("0.2");
  await length.fill("1.2");
  await expect(form.getByRole("status")).toHaveText("species: setosa");
  await expect(length).toBeFocused();
  await expect(editor.results.getByRole("figure", { name: "Main reasons" })).toContainText(
    "petal_length = 1.2",
  );

  await editor.button("Back to typical values").click();
  await expect(form.getByRole("status")).toHaveText("species: versicolor");
});

test("a threshold shows its curves", async ({ editor }) => {
  const flow = chain({
    read: READ_IRIS,
    kind: ["formula", { column: "late", expression: "species = 'virginica'" }],
    roles: ["set-roles", { label: "late" }],
    learn: ["mlp-classifier", { preset: "textbook", hidden: [], solver: "lbfgs" }],
  });
  flow.nodes.threshold = { operator: "threshold", inputs: { model: "learn" } };
  await editor.open(flow);
  await editor.menu("threshold", "Run to here");
  await expect(editor.results).toContainText('The model now predicts "true"');
  await expect(editor.results.getByRole("img", { name: "Scores by threshold" })).toBeVisible();
});

test("a search finds a stated column at the end of a wide row", async ({ editor, opflow }) => {
  const columns = Array.from({ length: 300 }, (_, column) => column);
  const line = (row: number) => [
    `kind ${row % 2}`,
    ...columns.map((column) => row + column / 1000),
  ];
  const lines = [["kind", ...columns.map((column) => `x${column}`)], ...[0, 1, 2, 3, 4].map(line)];
  opflow.write("data/wide.csv", lines.join("\n"));
  const { nodes } = chain({
    read: ["read-file", { path: "data/wide.csv" }],
    roles: ["set-roles", { label: "kind" }],
    learn: ["logistic-classifier"],
  });
  await editor.open({
    nodes: {
      ...nodes,
      ask: { operator: "what-if", inputs: { model: "learn" }, settings: { row: { x299: 1 } } },
    },
  });
  await editor.node("ask").dblclick();

  await editor.results.getByLabel("Search columns").fill("x299");
  await editor.results.getByLabel("x299", { exact: true }).fill("7");

  expect((await editor.saved()).nodes.ask.settings).toEqual({ row: { x299: 7 } });
});

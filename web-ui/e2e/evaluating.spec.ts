import type { Editor } from "./Editor";
import { chain, expect, irisFlow, test } from "./fixtures";

test.use({ viewport: { width: 1600, height: 1200 } });

const CURVES = ["ROC curve", "Precision and recall", "Gains", "Calibration"];

async function open(editor: Editor, node: string): Promise<void> {
  await editor.menu(node, "Run to here");
  await editor.button("Enlarge the results").click();
}

async function expectDrawn(editor: Editor, titles: string[]): Promise<void> {
  for (const title of titles) {
    const plot = editor.results.getByRole("img", { name: `${title} (test)` });
    await plot.scrollIntoViewIfNeeded();
    await expect(plot.locator("[data-drawn]")).toBeVisible();
  }
}

test("a classifier's report has a baseline, intervals, each class and its curves", async ({
  editor,
}) => {
  await editor.open(irisFlow());
  await open(editor, "score");
  const accuracies = editor.results.getByRole("row", { name: /^Accuracy/ });
  await expect(accuracies.first().getByRole("cell").last()).toHaveText("0.333");
  await expect(accuracies.last().getByRole("cell")).toHaveText([/^0\.[6-9]/, /\d/, /\d/]);
  const classes = editor.results.getByRole("table", { name: "Classes (test)" });
  await expect(classes.getByRole("row", { name: /setosa/ })).toContainText("1.000");
  await expectDrawn(editor, ["Confusion matrix", ...CURVES]);
});

test("a regressor's report draws its errors, and breaks them down by a column", async ({
  editor,
}) => {
  await editor.open(
    chain({
      read: ["read-file", { path: "data/penguins.csv", missing: ["NA"] }],
      split: ["split"],
      roles: ["set-roles", { label: "body_mass_g" }],
      learn: ["linear-regressor"],
      score: ["evaluate", { by: "species" }],
    }),
  );
  await open(editor, "score");
  const groups = editor.results.getByRole("table", { name: "Scores by group (test)" });
  await expect(groups.getByRole("row", { name: /^(Adelie|Chinstrap|Gentoo)/ })).toHaveCount(3);
  await expectDrawn(editor, [
    "Predicted against actual",
    "Scores by group",
    "Residuals against predicted",
    "Residuals",
  ]);
});

test("the comparing example ranks four models, and overlays their curves", async ({ editor }) => {
  await editor.open("comparing.flow.json");
  await open(editor, "compare");
  const ranking = editor.results.getByRole("table", { name: "Ranking (test)" });
  await expect(ranking.getByRole("row", { name: /^\d\. / })).toHaveCount(4);
  await expect(ranking).toContainText("MLP classifier");
  await expectDrawn(editor, CURVES);
});

test("regressors are compared by how many rows are within each error", async ({ editor }) => {
  const flow = chain({
    read: ["read-file", { path: "data/winequality.csv" }],
    split: ["split"],
    roles: ["set-roles", { label: "quality" }],
    linear: ["linear-regressor"],
    tree: ["tree-regressor"],
    compare: ["compare"],
  });
  flow.nodes.tree.inputs = { table: "roles" };
  flow.nodes.compare.inputs = { table: ["linear", "tree"] };
  await editor.open(flow);
  await open(editor, "compare");
  await expectDrawn(editor, ["Rows within an error"]);
});

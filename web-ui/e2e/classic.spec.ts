import { chain, expect, test } from "./fixtures";

const VIEWS = {
  "logistic-classifier": ["Coefficients", "Strongest effects"],
  "tree-classifier": ["Rules", "Importance in training"],
  "forest-classifier": ["Importance in training", "Forest"],
  "boosting-classifier": ["Loss on rows that it did not learn from", "Importance in training"],
  "neighbours-classifier": ["What counts as a distance of 1"],
  "bayes-classifier": ["A typical row of each class", "Class sizes"],
  "k-means": ["Cluster centres", "Cluster sizes"],
  pca: ["Explained variance", "Loadings"],
};

test("each classic model shows what it learned, and no figure is cut off", async ({ editor }) => {
  const flow = chain({
    read: ["read-file", { path: "data/penguins.csv", missing: ["NA"] }],
    roles: ["set-roles", { label: "sex" }],
  });
  for (const operator of Object.keys(VIEWS))
    flow.nodes[operator] = { operator, inputs: { table: "roles" } };
  await editor.open({ nodes: flow.nodes });
  await editor.button("Run all").click();
  await editor.menu("roles", "Show results");

  for (const [operator, titles] of Object.entries(VIEWS)) {
    await editor.node(operator).dispatchEvent("click");
    for (const name of titles)
      await expect(editor.results.getByRole("figure", { name, exact: true })).toBeVisible();
    const overflows = await editor.results
      .locator("div:has(> table)")
      .evaluateAll((frames) => frames.map((frame) => frame.scrollWidth - frame.clientWidth));
    expect(Math.max(...overflows), operator).toBe(0);
  }
});

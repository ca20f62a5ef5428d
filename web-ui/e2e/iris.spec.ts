import { expect, test } from "./fixtures";

test.use({ viewport: { width: 1920, height: 1080 } });

test("the iris flow is built on an empty canvas by drag and drop, and scores well", async ({
  editor,
  page,
  opflow,
}) => {
  await page.goto(opflow.origin);
  await editor.button("New flow").click();
  await page.getByRole("textbox", { name: "Name" }).fill("My iris");
  await page.keyboard.press("Enter");

  const steps = {
    "read-file": "Read file",
    split: "Split",
    "set-roles": "Set roles",
    "mlp-classifier": "MLP classifier",
    evaluate: "Evaluate",
  };
  const nodes = Object.keys(steps);
  for (const [index, title] of Object.values(steps).entries()) {
    await editor
      .operator(title)
      .dragTo(editor.canvas, { targetPosition: { x: 140 + 250 * index, y: 120 } });
    if (index > 0) await editor.drag(editor.output(nodes[index - 1]), editor.input(nodes[index]));
  }
  await expect(editor.wires).toHaveCount(4);

  await editor.select("read-file");
  await editor.choose("Path", "data/iris.csv");
  await editor.select("split");
  await editor.choose("Stratify by", "species");
  await editor.select("set-roles");
  await editor.field("Role of species").selectOption("Label");
  await editor.select("mlp-classifier");
  await editor.choose("Preset", /Textbook/);
  await expect(editor.field("Layer 1")).toHaveValue("100");
  await editor.button("Add to Hidden layers").click();
  await editor.choose("Solver", /L-BFGS/);
  await expect(editor.node("evaluate")).toContainText("Ready");

  await editor.menu("evaluate", "Run to here");
  const accuracy = editor.results
    .getByRole("row", { name: /^Accuracy/ })
    .first()
    .getByRole("cell");
  expect(Number(await accuracy.nth(1).textContent())).toBeGreaterThanOrEqual(0.9);
  await expect(editor.results.getByRole("img", { name: /Confusion matrix/ }).first()).toBeVisible();
  expect((await editor.saved()).nodes["mlp-classifier"].settings).toEqual({
    preset: "textbook",
    hidden: [100, 50],
    solver: "lbfgs",
  });

  await page.reload();
  await expect(editor.node("evaluate")).toContainText(/Accuracy \(test\)\s*(0\.9|1\.0)/);
});

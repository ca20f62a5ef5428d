import type { FlowDocument, JsonObject } from "../src/flow/document";
import { expect, irisFlow, test } from "./fixtures";

const SMALL = { preset: "textbook", hidden: [8], solver: "lbfgs", maxIterations: 30 };

function tuned(settings: JsonObject, learner: JsonObject = SMALL): FlowDocument {
  const flow = irisFlow(learner);
  flow.nodes.tune = { operator: "tune", inputs: { model: "learn" }, settings };
  return { ...flow, layout: { ...flow.layout, tune: [920, 130] } };
}

test("a search is set up by pointing, and its best settings go into the flow", async ({
  editor,
  page,
}) => {
  await editor.open(tuned({}));
  await editor.select("tune");
  for (const setting of ["Max iterations", "Hidden layers"]) {
    await editor.settings.getByRole("combobox", { name: "Add a setting to try" }).click();
    await page.getByRole("option", { name: setting, exact: true }).click();
    await expect(editor.settings.getByRole("group", { name: setting })).toBeVisible();
  }
  await editor.field("Max iterations 1").fill("1");
  const layers = editor.settings.getByRole("group", { name: "Hidden layers" });
  await layers.getByText("A range").click();
  await layers.getByLabel("Step").fill("12");
  await expect(editor.settings).toContainText("Combinations in a whole grid: 6");
  expect((await editor.saved()).nodes.tune.settings).toEqual({
    space: { "learn.maxIterations": [1, 30, 60], "learn.hidden": { min: 4, max: 16, step: 12 } },
  });

  await editor.menu("tune", "Run to here");
  const trials = editor.results.getByRole("figure", { name: "Trials" }).locator("tbody tr");
  await expect(trials).toHaveCount(6);
  await expect(editor.results.getByRole("img", { name: "Score of each trial" })).toBeVisible();
  await expect(editor.results.getByRole("tab", { name: "Model" })).toBeVisible();
  const [, maxIterations, hidden] = (await trials.first().getByRole("cell").allTextContents()).map(
    Number,
  );
  await editor.button("Apply these settings").click();
  await expect(editor.button("The flow has these settings")).toBeDisabled();
  expect((await editor.saved()).nodes.learn.settings).toEqual({ ...SMALL, maxIterations, hidden });
});

test("trials appear while the search runs, and it can be ended with the best so far", async ({
  editor,
}) => {
  const space = { "learn.l2": { min: 0.0001, max: 1, log: true } };
  await editor.open(tuned({ search: "random", trials: 10_000, space }));
  await editor.menu("tune", "Run to here");
  await editor.menu("tune", "Show results");
  await expect(editor.results.getByRole("tab", { name: "Live" })).toBeVisible();
  await expect(editor.results.locator("tbody tr").nth(3)).toBeVisible();
  await editor.settings.getByRole("button", { name: "Stop and keep the best" }).click();
  await expect(editor.results.getByRole("tab", { name: "Model" })).toBeVisible();
  await expect(editor.button("Apply these settings")).toBeEnabled();
});

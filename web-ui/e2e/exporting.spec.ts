import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, irisFlow, test } from "./fixtures";

test("the editor shows a flow's script, and names what is not in it", async ({ editor, page }) => {
  const flow = irisFlow();
  const map = { operator: "decision-boundary", inputs: { model: "learn" } };
  await editor.open({ ...flow, nodes: { ...flow.nodes, map } });

  await editor.button("Export as Python").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("map: Decision boundary");
  await expect(dialog.getByRole("note")).toContainText("split: NumPy draws other rows");
  await expect(dialog.getByText("# --- The flow ---")).toBeInViewport();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const downloading = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download the script" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/_flow\.py$/);
  expect(readFileSync(await download.path(), "utf8")).toContain("MLPClassifier(");
});

test("a flow with a problem says why it has no script", async ({ editor, page }) => {
  const flow = irisFlow();
  const roles = { ...flow.nodes.roles, settings: { label: "speces" } };
  await editor.open({ ...flow, nodes: { ...flow.nodes, roles } });

  await editor.button("Export as Python").click();

  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('"speces"');
});

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import type { BrowserContext, Page } from "@playwright/test";
import { expect, irisFlow, test } from "./fixtures";
import { PROJECT } from "./Opflow";

const MARKUP = "</script><img src=x onerror=alert(1)>";

/** Opens a file in a tab of its own, and notes every fault and every request but that for it. */
async function openFile(context: BrowserContext, file: string): Promise<[Page, string[]]> {
  const page = await context.newPage();
  const address = pathToFileURL(file).href;
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() !== address && faults.push(request.url()));
  await page.goto(address);
  return [page, faults];
}

test("a run that fails its gate leaves a page that needs no network", async ({
  opflow,
  context,
}) => {
  const { nodes } = irisFlow();
  const model = { model: "learn" };
  opflow.write("data/marked.csv", opflow.read("data/iris.csv").replaceAll("setosa", MARKUP));
  opflow.write("gated.flow.json", {
    format: 1,
    name: MARKUP,
    nodes: {
      ...nodes,
      read: { operator: "read-file", title: MARKUP, settings: { path: "data/marked.csv" } },
      tune: { operator: "tune", inputs: model, settings: { space: { "learn.l2": [0, 1] } } },
      map: { operator: "decision-boundary", inputs: model },
      ask: { operator: "what-if", inputs: model },
      gate: {
        operator: "gate",
        inputs: { table: "learn" },
        settings: { metric: "logLoss", atMost: 0 },
      },
      save: { operator: "save-model", inputs: model, settings: { path: "outputs/m.opmodel" } },
    },
  });
  const [flow, report] = ["gated.flow.json", "outputs/gated.html"].map((name) =>
    join(opflow.workspace, name),
  );
  const options = ["--report", report, "--workspace", opflow.workspace];
  const run = spawnSync(join(PROJECT, "opflow"), ["run", flow, ...options], { encoding: "utf8" });
  expect(run.status, run.stdout + run.stderr).toBe(1);

  const [page, faults] = await openFile(context, report);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await expect(page.getByRole("alert").first()).toContainText("The gate fails");
  await expect(page.getByRole("navigation", { name: "Flow" }).getByRole("link")).toHaveCount(10);
  await expect(page.getByRole("region", { name: "Save model" })).toContainText("Not run");
  const scores = page.getByRole("region", { name: "Evaluate" });
  await expect(scores.getByRole("row", { name: /^Accuracy/ }).first()).toContainText(/[01]\.\d{3}/);
  for (const title of ["Evaluate", "Tune", "Decision boundary"]) {
    const charts = page.getByRole("region", { name: title }).locator("[data-drawn] canvas");
    await expect(charts.first()).toBeVisible();
  }
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  expect(faults).toEqual([]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("the editor offers the report of what it shows", async ({ editor, page, opflow, context }) => {
  await editor.open(irisFlow());
  await editor.button("Run all").click();
  await expect(editor.node("score")).toContainText("accuracy", { ignoreCase: true });

  const downloading = page.waitForEvent("download");
  await editor.button("Download a report").click();
  const download = await downloading;
  const file = join(opflow.workspace, "outputs", download.suggestedFilename());
  await download.saveAs(file);

  const [report, faults] = await openFile(context, file);
  const headline = await editor.node("score").locator("strong").innerText();
  await expect(report.getByRole("navigation", { name: "Main scores" })).toContainText(headline);
  await expect(report.locator("main > header")).toContainText("Done");
  expect(faults).toEqual([]);
});

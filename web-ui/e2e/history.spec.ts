import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Locator } from "@playwright/test";
import type { Editor } from "./Editor";
import { chain, ENDLESS, expect, irisFlow, test } from "./fixtures";
import { type Opflow, PROJECT } from "./Opflow";

async function openHistory(editor: Editor): Promise<Locator> {
  await editor.button("History of runs").click();
  return editor.page.getByRole("dialog", { name: "History of runs" });
}

/** Starts a run of the open flow over REST, with the browser's cookie. */
async function startRun(editor: Editor, opflow: Opflow, wait: number, set = {}): Promise<void> {
  const answer = await editor.page.request.post(`${opflow.origin}/v1/runs?wait=${wait}`, {
    data: { flow: editor.file, set },
  });
  expect(answer.status()).toBe(201);
}

/** Guesses a multiple of x, where y is twice x. */
function guessing(factor: number) {
  return chain({
    read: ["read-file", { path: "data/points.csv" }],
    guess: ["formula", { column: "guess", expression: `${factor} * x` }],
    score: ["evaluate", { actual: "y", predicted: "guess" }],
  });
}

test("two runs are compared, and the earlier one's flow is restored and undone", async ({
  editor,
  opflow,
}) => {
  opflow.write("data/points.csv", "x,y\n0.5,1\n1.5,3\n");
  await editor.open(guessing(3));
  await startRun(editor, opflow, 60, { "guess.expression": "4 * x" });
  opflow.write("data/points.csv", "x,y\n0.5,1\n1.5,3\n2.5,5\n");
  await editor.button("Run all").click();
  await expect(editor.node("score")).toContainText("Done");
  const today = await editor.saved();

  const history = await openHistory(editor);
  await expect(history.getByRole("listitem")).toContainText(["Editor", "REST"]);
  await history.getByRole("checkbox").last().check();

  const changes = history.getByRole("figure", { name: "What changed" }).getByRole("row");
  await expect(changes).toContainText(["Before", /Data.*2 rows.*3 rows/, /Setting.*4 \* x3 \* x/]);
  // The guesses miss by 2x and by x: on average by 2, and then by 1.5.
  const error = history.getByRole("row", { name: /all · MAE/ });
  await expect(error.getByRole("cell")).toHaveText(["2", "1.500", /−0.500Better/]);

  await history.getByRole("button", { name: "Restore this flow" }).first().click();
  await expect(history).toBeHidden();
  expect((await editor.saved()).nodes.guess.settings?.expression).toBe("4 * x");
  await editor.button("Undo").click();
  expect(await editor.saved()).toEqual(today);
});

test("a command line's run joins the chart of a metric, and can be deleted", async ({
  editor,
  opflow,
}) => {
  opflow.write("data/points.csv", "x,y\n0.5,1\n1.5,3\n");
  await editor.open(guessing(3));
  await startRun(editor, opflow, 60);
  const history = await openHistory(editor);
  await history.getByRole("tab", { name: "Across runs" }).click();
  await history.getByRole("combobox", { name: "Metric" }).fill("MAE");
  await editor.page.getByRole("option", { name: "Evaluate: all · MAE", exact: true }).click();

  await promisify(execFile)(join(PROJECT, "opflow"), [
    ...["run", join(opflow.workspace, editor.file), "--workspace", opflow.workspace],
    ...["--set", "guess.expression=9.25 * x"],
  ]);

  await expect(history.getByRole("listitem")).toContainText(["Command line", "REST"]);
  const chart = history.getByRole("img", { name: "Evaluate: all · MAE" });
  await expect(async () => {
    await chart.hover({ position: { x: 400, y: 100 } });
    await chart.hover({ position: { x: 600, y: 100 } });
    await expect(editor.page.getByRole("tooltip")).toContainText("7.250", { timeout: 500 });
  }).toPass();

  await history.getByRole("tab", { name: "Details" }).click();
  await editor.button("Delete this run").click();
  await editor.button("Delete").click();
  await expect(history.getByRole("listitem")).toHaveText([/REST/]);
});

test("a run waits in the queue, also across a reload, until the one ahead is stopped", async ({
  editor,
  opflow,
}) => {
  await editor.open(irisFlow(ENDLESS));
  await startRun(editor, opflow, 0);
  await editor.menu("split", "Run to here");
  await expect(editor.node("split")).toContainText("Queued");
  await editor.page.reload();
  const notice = editor.page.getByRole("note").filter({ hasText: "queued behind 1 other" });

  await notice.getByRole("button", { name: "Show all runs" }).click();
  const history = editor.page.getByRole("dialog");
  await history.getByRole("button", { name: /Running/ }).click();
  await history.getByRole("button", { name: "Stop", exact: true }).click();

  await expect(history.getByRole("listitem")).toContainText([/Done.*up to split/, /Stopped/]);
  await expect(notice).toBeHidden();
});

import type { Editor } from "./Editor";
import { expect, irisFlow, test } from "./fixtures";

/** A day to a row. Walkers and riders add up to the total. */
function visits(): string {
  const rows = Array.from({ length: 120 }, (_, row) => {
    const day = new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
    const [sun, walkers, riders] = [(row * 7) % 11, (row * row) % 53, (row * row * row) % 97];
    return [day, walkers + riders, sun, walkers, riders].join(",");
  });
  return ["day,total,sun,walkers,riders", ...rows].join("\n");
}

async function predict(editor: Editor, column: RegExp): Promise<void> {
  await editor.results.getByRole("button", { name: column }).click();
  await editor.page.getByRole("menuitem", { name: "Predict this column" }).click();
}

test("a total in time order is forecast without its parts, and tested on the latest rows", async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.dropFile("visits.csv", visits());
  await predict(editor, /^total/);

  await expect(page.getByText("The model ignores walkers, riders")).toBeVisible();
  await expect(page.getByText("The model is tested on the latest rows")).toBeVisible();
  await expect(editor.results).toContainText(/the model is off by [\d.]+ on average/);
  const { nodes } = await editor.saved();
  expect(nodes.split.settings).toEqual({ time: "day" });
  expect(nodes["set-roles"].settings).toEqual({ label: "total", ignore: ["walkers", "riders"] });

  await editor.button("History of runs").click();
  const runs = page.getByRole("list", { name: "Runs" }).getByRole("listitem");
  await expect(runs).toHaveText([/up to evaluate/, /up to read-file/]);
});

test("the scores lead on to a comparison with other kinds of model", async ({ editor, page }) => {
  await editor.open(irisFlow());
  await editor.button("Run all").click();
  await expect(editor.results).toContainText(/gets [\d.]+% of the test rows right.*gets 33\.3%/);

  await editor.button("More about this model").click();
  await page.getByRole("menuitem", { name: "Compare with other models" }).click();
  const ranking = editor.results.getByRole("table", { name: "Ranking (test)" });
  await expect(ranking.getByRole("row")).toHaveCount(4);
  expect((await editor.saved()).nodes.compare.inputs).toEqual({
    table: ["learn", "boosting-classifier", "logistic-classifier"],
  });
});

test("a formula's column is in sight, however wide the table", async ({ editor }) => {
  await editor.open({
    nodes: {
      read: { operator: "read-file", settings: { path: "data/digits.csv" } },
      sum: {
        operator: "formula",
        inputs: { table: "read" },
        settings: { column: "answer", expression: "6 * 7" },
      },
    },
  });
  await editor.button("Run all").click();
  await expect(editor.results.getByRole("button", { name: /^answer/ })).toBeInViewport();
});

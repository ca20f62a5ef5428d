import type { Locator } from "@playwright/test";
import type { JsonObject } from "../src/flow/document";
import type { Editor, Spot } from "./Editor";
import { chain, expect, irisFlow, test } from "./fixtures";

const PENGUINS = "data/penguins.csv";

/** A chart in the results, and the rows beside it. */
class Drawn {
  readonly plot: Locator;
  readonly rows: Locator;
  readonly count: Locator;
  readonly conditions: Locator;

  constructor(
    private readonly editor: Editor,
    title: string,
  ) {
    this.plot = editor.results.getByRole("img", { name: title });
    this.rows = editor.results.getByRole("region", { name: "Selected rows" });
    this.count = this.rows.getByRole("heading");
    this.conditions = this.rows.getByRole("listitem");
  }

  /** A point of the chart, by its share of the width and of the height. */
  async spot(across: number, down: number): Promise<Spot> {
    await this.plot.locator("[data-drawn]").waitFor();
    await this.plot.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await this.plot.evaluate((plot) =>
      plot.getBoundingClientRect().toJSON(),
    );
    return { x: x + across * width, y: y + down * height };
  }

  async click(across: number, down: number): Promise<void> {
    const { x, y } = await this.spot(across, down);
    await this.editor.page.mouse.click(x, y);
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    await this.editor.drag(await this.spot(...from), await this.spot(...to));
  }
}

async function show(editor: Editor, node: string, title: string): Promise<Drawn> {
  await editor.menu(node, "Run to here");
  await editor.button("Enlarge the results").click();
  return new Drawn(editor, title);
}

async function draw(
  editor: Editor,
  operator: string,
  title: string,
  settings: JsonObject = {},
  path = PENGUINS,
) {
  await editor.open(
    chain({ read: ["read-file", { path, missing: ["NA"] }], chart: [operator, settings] }),
  );
  return show(editor, "chart", title);
}

test("a box in a scatter plot shows its rows, and becomes a filter that keeps just those", async ({
  editor,
}) => {
  const chart = await draw(editor, "scatter-plot", "Scatter plot");
  await chart.drag([0.35, 0.56], [0.9, 0.88]);
  await expect(chart.conditions).toHaveText([/≤ bill_length_mm ≤/, /≤ bill_depth_mm ≤/]);
  await expect(chart.rows.getByRole("cell", { name: "Gentoo" }).first()).toBeVisible();
  const count = Number.parseInt((await chart.count.textContent()) ?? "", 10);
  expect(count).toBeGreaterThan(80);

  await editor.button("Add as a filter").click();
  await expect(editor.results.getByRole("heading", { name: "Filter rows" })).toBeVisible();
  await expect(editor.results.getByRole("table", { name: "Table" })).toHaveAttribute(
    "aria-rowcount",
    String(count + 1),
  );
  expect((await editor.saved()).nodes.filter.inputs).toEqual({ table: "read" });
});

test("a histogram's bars are selected by a click, by a drag and by the keyboard", async ({
  editor,
  page,
}) => {
  const chart = await draw(editor, "histogram", "Histogram", { column: "body_mass_g" });
  await chart.click(0.975, 0.3);
  await expect(chart.conditions).toHaveText(["body_mass_g ≥ 6200", "body_mass_g < 6400"]);
  await expect(chart.count).toHaveText("1 of 344 rows");
  await editor.button("Clear the selection").click();

  await chart.plot.press("ArrowRight");
  await chart.plot.press("ArrowRight");
  await expect(page.getByRole("tooltip").filter({ hasText: "2800 – 2999" })).toBeVisible();
  await chart.plot.press("Enter");
  await expect(chart.count).toHaveText("8 of 344 rows");
  await chart.plot.press("Escape");
  await expect(chart.rows).toBeHidden();

  await chart.drag([0.975, 0.3], [0.875, 0.3]);
  await expect(chart.count).toHaveText("11 of 344 rows");
});

test("a bar, a slice and a box each stand for their group", async ({ editor }) => {
  const bars = await draw(editor, "bar-chart", "Bar chart");
  await bars.click(0.83, 0.8);
  await expect(bars.conditions).toHaveText(["species = Chinstrap"]);
  await expect(bars.count).toHaveText("68 of 344 rows");

  const pie = await draw(editor, "pie-chart", "Pie chart", { category: "sex" });
  await pie.click(0.52, 0.2);
  await expect(pie.count).toHaveText("168 of 344 rows");

  const boxes = await draw(editor, "box-plot", "Box plot", { column: "body_mass_g" });
  await boxes.click(0.83, 0.35);
  await expect(boxes.conditions).toHaveText(["species = Gentoo", "body_mass_g is not missing"]);
  await expect(boxes.count).toHaveText("123 of 344 rows");
});

test("a stretch of a line chart selects whole periods", async ({ editor, opflow }) => {
  const days = Array.from({ length: 366 }, (_, day) => new Date(Date.UTC(2024, 0, 1 + day)));
  opflow.write(
    "data/days.csv",
    `day,sold\n${days.map((day) => `${day.toJSON().slice(0, 10)},${day.getUTCDate()}`).join("\n")}`,
  );
  const chart = await draw(
    editor,
    "line-chart",
    "Line chart",
    { period: "quarter" },
    "data/days.csv",
  );
  await chart.drag([0.45, 0.5], [0.55, 0.5]);
  await expect(chart.conditions).toHaveText(["day ≥ 2024-04-01", "day < 2024-07-01"]);
  await expect(chart.count).toHaveText("91 of 366 rows");
});

test("a scatter matrix selects in any panel, and parallel axes narrow each other", async ({
  editor,
}) => {
  const matrix = await draw(editor, "scatter-matrix", "Scatter matrix");
  await matrix.drag([0.33, 0.73], [0.48, 0.82]);
  await expect(matrix.conditions).toHaveText([/bill_depth_mm/, /body_mass_g/]);

  const parallel = await draw(editor, "parallel-coordinates", "Parallel coordinates", {
    columns: ["bill_length_mm", "island", "body_mass_g"],
  });
  await parallel.drag([0.5, 0.45], [0.5, 0.62]);
  await expect(parallel.conditions).toHaveText(["island = Dream"]);
  await expect(parallel.count).toHaveText("124 of 344 rows");
  const { x, y } = await parallel.spot(0, 0.4);
  await editor.drag({ x: x + 62, y }, { x: x + 62, y: y + 150 });
  await expect(parallel.conditions).toHaveText(["island = Dream", /bill_length_mm/]);
});

test("a group that is hidden in the legend is not selected", async ({ editor }) => {
  const chart = await draw(editor, "histogram", "Histogram", { color: "species" });
  const corner = await chart.spot(0, 0);
  await editor.page.mouse.click(corner.x + 90, corner.y + 11);
  await chart.drag([0.08, 0.5], [0.975, 0.5]);
  await expect(chart.conditions.last()).toHaveText("species is one of Chinstrap, Gentoo");
});

test("the summary shows gaps and correlations, and a bar of gaps its rows", async ({ editor }) => {
  const gaps = await draw(editor, "describe", "Columns with the most gaps");
  await expect(editor.results.getByRole("row", { name: /^bill_length_mm/ })).toContainText("44.45");
  await gaps.click(0.6, 0.12);
  await expect(gaps.conditions).toHaveText(["sex is missing"]);
  await expect(gaps.count).toHaveText("11 of 344 rows");

  const heatMap = await draw(editor, "correlation", "Pearson correlation");
  await heatMap.spot(0, 0);
  await heatMap.plot.press("ArrowRight");
  await heatMap.plot.press("ArrowRight");
  await expect(editor.page.getByRole("tooltip").filter({ hasText: "-0.235" })).toBeVisible();
});

test("a cell of the confusion matrix shows its test rows", async ({ editor }) => {
  await editor.open(irisFlow());
  const matrix = await show(editor, "score", "Confusion matrix (test)");
  await matrix.click(0.35, 0.15);
  await expect(matrix.conditions).toHaveText([
    "species = setosa",
    "prediction = setosa",
    "part = test",
  ]);
  await expect(matrix.count).toHaveText("10 of 150 rows");
});

test("a sampled chart selects among all rows, and markup in a value stays text", async ({
  editor,
  opflow,
  page,
}) => {
  const markup = "<img src=x onerror=alert(1)>";
  const lines = Array.from(
    { length: 8000 },
    (_, row) => `${Math.sin(row)},${Math.cos(3 * row)},${markup}`,
  );
  opflow.write("data/many.csv", `<b>x</b>,y,kind\n${lines.join("\n")}`);
  const chart = await draw(
    editor,
    "scatter-plot",
    "Scatter plot",
    { color: "kind" },
    "data/many.csv",
  );
  await expect(editor.results.getByRole("note")).toContainText("out of 8,000 rows");
  await chart.spot(0, 0);
  await chart.plot.press("ArrowRight");
  await expect(page.getByRole("tooltip").filter({ hasText: markup })).toContainText("<b>x</b>: ");
  await chart.drag([0.1, 0.1], [1, 1]);
  await expect(chart.count).toHaveText("8,000 of 8,000 rows");
  await expect(chart.conditions.first()).toContainText("<b>x</b>");

  // The dots lie on a curve, which leaves this spot free.
  await chart.drag([0.52, 0.25], [0.56, 0.3]);
  await expect(chart.count).toHaveText("0 of 8,000 rows");
});

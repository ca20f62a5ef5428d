import type { Editor } from "../../web-ui/e2e/Editor";
import { chain, freshTest as test } from "../../web-ui/e2e/fixtures";
import { Stopwatch } from "./Stopwatch.mts";

const CELL = "[data-results] [role=cell][title]";
const RESULT = `:is([data-results] figure, ${CELL})`;
const GRID = "[data-results] tbody tr";
const OPTION = "[data-combobox-option]";

const numbered = (count: number) => Array.from({ length: count }, (_, index) => index);
/** Evenly spread between 0 and 1, and the same in every run. */
const noise = (row: number, column: number) =>
  Math.abs(Math.sin(row * 12.9898 + column * 78.233) * 43758.5453) % 1;

function csv(header: string[], rows: number, cells: (row: number) => unknown[]): string {
  return [header, ...numbered(rows).map(cells)].join("\n");
}

/** A chain that trains on the file, with further nodes that each read one node's table or model. */
function flowOf(
  path: string,
  branches: Record<string, [operator: string, inputs: object, settings?: object]>,
) {
  const { nodes } = chain({
    read: ["read-file", { path }],
    split: ["split"],
    roles: ["set-roles", { label: "label" }],
    learn: ["mlp-classifier", { preset: "textbook", hidden: [8], maxIterations: 3 }],
    score: ["evaluate"],
  });
  for (const [node, [operator, inputs, settings]] of Object.entries(branches))
    nodes[node] = { operator, inputs, settings };
  return { nodes };
}

/** The steps that all shapes share. */
function stepsOf(editor: Editor, watch: Stopwatch) {
  const { page } = editor;
  const select = (node: string) => editor.node(node).dispatchEvent("click");
  return {
    select,
    form: (step: string, node: string, awaited: string) =>
      watch.time(step, () => select(node), `aside ${awaited}`),
    async run(step: string, node: string) {
      await select(node);
      const done = `:has([data-id="${node}"] [data-state=done]) ${RESULT}`;
      await watch.time(step, () => editor.node(node).dispatchEvent("dblclick"), done);
    },
    async report() {
      const download = page.waitForEvent("download");
      await editor.button("Download a report").click();
      const report = await (await download).createReadStream();
      const body = Buffer.concat(await report.toArray());
      const address = new URL("/report", page.url()).href;
      await page.route(address, (route) => route.fulfill({ body, contentType: "text/html" }));
      await watch.time("Open the HTML report", () => page.goto(address), "[data-drawn]");
    },
  };
}

test("10,000 columns", async ({ editor, opflow, page }) => {
  const columns = numbered(10_000);
  const names = columns.map((column) => `gene_${column}`);
  const cells = (row: number) => [
    `kind ${row % 3}`,
    ...columns.map((column) => noise(row, column).toFixed(3)),
  ];
  opflow.write("data/wide.csv", csv(["label", ...names], 300, cells));
  const watch = await Stopwatch.on(page, "300 rows, 10,000 columns");
  const { select, form, run, report } = stepsOf(editor, watch);
  await editor.open(
    flowOf("data/wide.csv", {
      describe: ["describe", { table: "read" }],
      correlation: ["correlation", { table: "read" }, { columns: names.slice(0, 2000) }],
      scatter: ["scatter-plot", { table: "read" }],
      scale: ["scale", { table: "roles" }],
      linear: ["logistic-classifier", { table: "scale" }],
      whatIf: ["what-if", { model: "learn" }],
    }),
  );

  await form("The reader's form", "read", "select");
  await run("Read, and show the table", "read");
  const table = page.locator("[role=table]");
  await watch.time(
    "Scroll to the last column",
    () => table.evaluate((element) => element.scrollTo(1e9, 0)),
    `:has([aria-colindex="10001"]) ${CELL}`,
  );
  await form("The form of the roles", "roles", "select");
  await watch.time(
    "Change a role",
    () => page.locator("aside select").nth(2).selectOption("ignored"),
    "aside [data-emphasis=weak]",
  );
  await form("The form of 2,000 ticked columns", "correlation", "fieldset :checked");
  await select("scatter");
  await watch.time(
    "Type in a column picker",
    () => page.locator("aside [data-kind=ColumnChoice] input").first().fill("gene_999"),
    `${OPTION}[value=gene_9999]`,
  );
  await run("Scatter plot", "scatter");
  await run("Correlation of 2,000", "correlation");
  await run("Describe", "describe");
  await run("Scale", "scale");
  await run("Train a network", "learn");
  await run("Train a linear model", "linear");
  await run("Evaluate", "score");
  await run("What if", "whatIf");
  await report();
});

test("long texts", async ({ editor, opflow, page }) => {
  const text = (row: number) =>
    `${row % 40} `.padEnd(1000 * 10 ** ((row % 40) % 3), "lorem ipsum ");
  const unbroken = (row: number) => `${row % 3}`.padEnd(2000, "x");
  const cells = (row: number) => [unbroken(row), text(row), noise(row, 0)];
  opflow.write("data/texts.csv", csv(["label", "text", "n".repeat(1000)], 600, cells));
  const watch = await Stopwatch.on(page, "600 texts of 1,000 to 100,000 characters");
  const { select, run, report } = stepsOf(editor, watch);
  await editor.open(
    flowOf("data/texts.csv", {
      describe: ["describe", { table: "read" }],
      bars: ["bar-chart", { table: "read" }, { category: "text" }],
      pie: ["pie-chart", { table: "read" }, { category: "text" }],
      whatIf: ["what-if", { model: "learn" }],
    }),
  );

  await select("read");
  await watch.time("Preview", () => editor.button("Show or hide the results").click(), GRID);
  await run("Read, and show the table", "read");
  await run("Describe", "describe");
  await run("Bar chart", "bars");
  await watch.time("A bar's rows", () => selectFirstMark(editor, "Bar"), CELL);
  await run("Pie chart", "pie");
  await run("Train a network", "learn");
  await run("Evaluate", "score");
  await run("What if", "whatIf");
  await report();
});

test("many categories and classes", async ({ editor, opflow, page }) => {
  const cells = (row: number) => [
    `class ${row % 200}`,
    `shop ${row % 100_000}`,
    (row % 200) + 9 * noise(row, 0),
    `class ${Math.floor(200 * noise(row, 2))}`,
    noise(row, 1),
  ];
  opflow.write("data/categories.csv", csv(["label", "shop", "x", "guess", "y"], 200_000, cells));
  const watch = await Stopwatch.on(page, "100,000 categories, 200 classes");
  const { run, report } = stepsOf(editor, watch);
  await editor.open(
    flowOf("data/categories.csv", {
      describe: ["describe", { table: "read" }],
      bars: ["bar-chart", { table: "read" }, { category: "shop", limit: 500 }],
      boxes: ["box-plot", { table: "read" }, { category: "shop" }],
      guesses: ["evaluate", { table: "read" }, { actual: "label", predicted: "guess" }],
      sample: ["sample", { table: "roles" }, { method: "first", rows: 2000 }],
      linear: ["logistic-classifier", { table: "sample" }],
      regions: ["decision-boundary", { model: "learn" }, { x: "x", y: "y" }],
      whatIf: ["what-if", { model: "learn" }],
    }),
  );

  await run("Read, and show the table", "read");
  await run("Describe", "describe");
  await run("Bar chart of the largest 500", "bars");
  await run("Box plot", "boxes");
  await run("Train a network", "learn");
  await run("Evaluate", "score");
  await watch.time("A confusion cell's rows", () => selectFirstMark(editor, "Confusion"), CELL);
  await run("Evaluate guesses that fill every cell", "guesses");
  await run("Train a linear model on a sample", "linear");
  await run("Decision boundary", "regions");
  await run("What if", "whatIf");
  await report();
});

async function selectFirstMark({ results }: Editor, title: string): Promise<void> {
  const plot = results
    .locator(`figure[aria-label^="${title}"] [role=img], figure:only-child [role=img]`)
    .first();
  await plot.press("ArrowRight");
  await plot.press("Enter");
}

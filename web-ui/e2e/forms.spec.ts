import { chain, expect, irisFlow, READ_IRIS, test } from "./fixtures";

test("problems show on the node and the field as one types, and one click fixes them", async ({
  editor,
}) => {
  await editor.open(
    chain({ read: READ_IRIS, scale: ["scale"], split: ["split", { stratify: "specis" }] }),
  );
  await editor.select("split");
  await editor.settings.getByRole("button", { name: /species/ }).click();
  await expect(editor.field("Stratify by")).toHaveValue("species");

  await editor.field("Test").pressSequentially("1.5");
  await expect(editor.settings.locator("[data-setting=test]").getByRole("alert")).toContainText(
    "below 1",
  );
  await expect(editor.node("split")).toContainText("Not ready");
  await editor.field("Test").fill("3e-1");

  await editor.select("scale");
  await editor.button("Move it after the split").click();
  await expect(editor.node("scale")).toContainText("Ready");
  const { nodes } = await editor.saved();
  expect(nodes.scale.inputs).toEqual({ table: "split.table" });
  expect(nodes.split.settings).toEqual({ stratify: "species", test: 0.3 });
});

test("a network's layers are a list, and settings fold away or hide", async ({ editor }) => {
  await editor.open(irisFlow({ preset: "textbook", hidden: [8] }));
  await editor.menu("roles", "Run to here");
  await expect(editor.node("roles")).toContainText("150 rows");
  await editor.select("learn");
  await editor.button("Add to Hidden layers").click();
  await editor.field("Layer 2").fill("6");
  await expect(editor.settings).toContainText(`About ${5 * 8 + 9 * 6 + 7 * 3} parameters`);

  await expect(editor.field("Tolerance")).toBeHidden();
  await editor.settings.getByText("Advanced").click();
  await expect(editor.field("Tolerance")).toBeVisible();
  await expect(editor.field("Learning rate")).toHaveAttribute("placeholder", "0.001");
  await editor.choose("Solver", /L-BFGS/);
  await expect(editor.field("Learning rate")).toBeHidden();
});

test("columns are picked among 5,000 before anything has run", async ({ editor, opflow, page }) => {
  const names = Array.from({ length: 5000 }, (_, index) => `gene_${index}`);
  opflow.write("data/genes.csv", [names, names.map(() => 1), names.map(() => 2)].join("\n"));
  await editor.open(
    chain({ read: ["read-file", { path: "data/genes.csv" }], roles: ["set-roles"] }),
  );
  await editor.select("roles");
  await expect(editor.settings).toContainText("5,000 columns");
  await editor.field("Label").fill("gene_4999");
  await page.keyboard.press("Enter");
  await editor.field("Search columns").fill("gene_499");
  await editor.button("Ignore these").click();
  expect((await editor.saved()).nodes.roles.settings).toEqual({
    label: "gene_4999",
    ignore: ["gene_499", ...names.slice(4990, 4999)],
  });
  expect(await editor.settings.locator("*").count()).toBeLessThan(600);
});

test("a formula completes column names, and shows its error before a run", async ({
  editor,
  page,
}) => {
  await editor.open(chain({ read: READ_IRIS, formula: ["formula"] }));
  await editor.select("formula");
  await expect(editor.field("Insert a column")).toBeVisible();
  await editor.field("Expression").pressSequentially("petal_l");
  await page.getByRole("option", { name: /petal_length/ }).click();
  await page.keyboard.type(" * sepal ");
  await expect(editor.settings.getByRole("alert")).toContainText("sepal");
  await editor.field("Insert a column").focus();
  await editor.field("Expression").fill('"petal_length" * 2');
  await page.keyboard.press("Control+Enter");
  await expect(editor.results.getByRole("row").nth(1)).toContainText("2.8");
});

test("a reader's preview follows its settings, and what it inferred can be overridden", async ({
  editor,
  opflow,
}) => {
  opflow.write(
    "data/prices.csv",
    "Prices in March\nshop;price\n1010;2,50\n1020;13,75\n1030;4,00\n",
  );
  await editor.open(chain({ read: ["read-file"] }));
  await editor.select("read");
  await editor.choose("Path", "data/prices.csv");
  await expect(editor.results.getByRole("cell", { name: "13.75" })).toBeVisible();
  await expect(editor.field("Separator")).toHaveAttribute("placeholder", ";");
  await expect(editor.field("Types: price")).toHaveValue("number");

  await editor.field("Types: price").selectOption("text");
  await expect(editor.results.getByRole("cell", { name: "13,75" })).toBeVisible();
  await editor.field("Types: price").press("Control+z");
  expect((await editor.saved()).nodes.read.settings).toEqual({ path: "data/prices.csv" });
});

test("conditions and new names are built by pointing", async ({ editor }) => {
  await editor.open(chain({ read: READ_IRIS, filter: ["filter"], rename: ["rename"] }));
  await editor.menu("read", "Run to here");
  await expect(editor.node("read")).toContainText("150 rows");
  await editor.select("filter");
  await editor.button("Add to Conditions").click();
  await editor.choose("Column", "species");
  await editor.choose("Value", /setosa/);

  await editor.select("rename");
  await editor.button("Add to New names").click();
  await editor.choose("New names 1", "sepal_length");
  await editor.field("New names 1: value").pressSequentially("Sepal (cm)");
  await editor.button("Run all").click();
  await expect(editor.node("rename")).toContainText("50 rows");
  await expect(editor.results.getByRole("columnheader").first()).toContainText("Sepal (cm)");
});

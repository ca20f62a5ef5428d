import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { chain, expect, irisFlow, READ_IRIS, test } from "./fixtures";

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    )
    .toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`the ${colorScheme} theme follows the browser, and has no serious violation`, async ({
    editor,
    opflow,
    page,
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(opflow.origin);
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    await page.getByRole("region", { name: "Examples" }).waitFor();
    await expectAccessible(page);

    await editor.open(irisFlow());
    await editor.select("learn");
    await editor.button("Run all").click();
    await editor.results.locator("canvas").first().waitFor();
    await expectAccessible(page);

    await editor.select("roles");
    await editor.field("Role of species").selectOption("Ignored");
    await expect(editor.node("roles")).toContainText("Not ready");
    await editor.results.getByRole("cell").first().waitFor();
    await expectAccessible(page);

    await editor.button("Commands").click();
    await page.getByRole("dialog").waitFor();
    await expectAccessible(page);
  });
}

test("a flow is built, wired, set up and run from the keyboard", async ({ editor, page }) => {
  const type = async (text: string, ...keys: string[]) => {
    await page.keyboard.type(text);
    for (const key of keys) await page.keyboard.press(key);
  };
  const add = async (name: string) => {
    await page.keyboard.press("a");
    await expect(page.getByPlaceholder("Add an operator")).toBeFocused();
    await type(name, "Enter");
    await expect(editor.settings.getByRole("heading")).toHaveText(name);
  };
  await editor.open();
  await add("Split");
  await add("Read file");
  await type("e");
  await expect(editor.field("Path")).toBeFocused();
  await type("data/iris.csv", "Escape", "Escape");
  await expect(editor.node("read-file")).toBeFocused();

  await type("", "Shift+Tab", "Enter");
  await editor.field("Input table").focus();
  await type("Read", "Enter");
  await editor.node("split").focus();
  await type("", "Shift+F10");
  await expect(page.getByRole("menuitem", { name: "Run to here" })).toBeFocused();
  await type("", "Enter");
  await expect(editor.node("split")).toContainText("150 rows");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the interface, the operators and their settings are in Chinese", async ({
    editor,
    page,
  }) => {
    await editor.open(chain({ read: READ_IRIS, split: ["split"] }));
    await editor.select("split");
    await expect(editor.button("全部运行")).toBeVisible();
    await expect(editor.node("split")).toContainText("就绪");
    expect(await editor.settings.innerText()).not.toMatch(/[a-z]{3}/i);
    // Components have the names that their makers gave them.
    const titles = await page
      .locator("nav details:not(#operators-components)")
      .getByRole("button")
      .allTextContents();
    expect(titles.filter((title) => /^[A-Z][a-z]+( [a-z]+)*$/.test(title))).toEqual([]);

    await editor.button("语言").click();
    await page.getByRole("menuitem", { name: "English" }).click();
    await expect(editor.settings.getByRole("heading")).toHaveText("Split");
  });
});

test("names and cells that look like markup are drawn as text, in tooltips too", async ({
  editor,
  opflow,
  page,
}) => {
  const markup = "<b>bold</b>";
  opflow.write("data/markup.csv", `${markup},guess\n${`${markup},${markup}\n`.repeat(5)}`);
  await editor.open({
    name: markup,
    ...chain({
      read: ["read-file", { path: "data/markup.csv" }],
      score: ["evaluate", { actual: markup, predicted: "guess" }],
    }),
  });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await editor.node("score").dblclick();
  await editor.results.getByRole("img", { name: /^Confusion/ }).hover();
  await expect(page.getByRole("tooltip").filter({ hasText: `Actual: ${markup}` })).toBeVisible();
  await expect(page.locator("b")).toHaveCount(0);

  await editor.select("read");
  await expect(editor.results.getByRole("columnheader").first()).toContainText(markup);
  await expect(editor.results.getByRole("cell").first()).toHaveText(markup);
  await expect(page.locator("b")).toHaveCount(0);
});

test("without the token, the page says where to find it", async ({ opflow, page }) => {
  await page.goto(opflow.origin);
  await expect(page.getByText("Open the address that Opflow printed")).toBeVisible();
});

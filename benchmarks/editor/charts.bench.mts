import type { Locator } from "../../web-ui/node_modules/@playwright/test";
import { expect, freshTest as test } from "../../web-ui/e2e/fixtures";

const ROWS = 1_000_000;
const ROUNDS = 3;
const OPERATORS = [
  "histogram",
  "bar-chart",
  "pie-chart",
  "line-chart",
  "box-plot",
  "scatter-plot",
  "scatter-matrix",
  "parallel-coordinates",
  "describe",
  "correlation",
];

/** A date, a text and ten numbers, of which the first has gaps. */
function table(): string {
  const lines = [`day,kind,${[..."abcdefghij"]}`];
  const days = Array.from({ length: 1500 }, (_, day) =>
    new Date(Date.UTC(2020, 0, day)).toJSON().slice(0, 10),
  );
  for (let row = 0; row < ROWS; row++) {
    const wave = (pace: number) => Math.sin(row * pace) + Math.sin(row * pace * 1.618);
    const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map(
      (pace) => Math.round(wave(pace) * 1e4) / 100,
    );
    lines.push(
      `${days[row % 1500]},kind ${row % 5},${row % 20 === 0 ? "" : numbers[0]},${numbers.slice(1)}`,
    );
  }
  return lines.join("\n");
}

/** From an event on an element, to the frame after the first one that shows what is awaited. */
function timed(target: Locator, event: string, awaited: string): Promise<number> {
  return target.evaluate(
    async (element, [type, selector]) => {
      const start = performance.now();
      element.dispatchEvent(
        type === "keydown"
          ? new KeyboardEvent(type, { key: "Enter", bubbles: true })
          : new MouseEvent(type, { bubbles: true }),
      );
      while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - start;
    },
    [event, awaited],
  );
}

test("each operator with its default settings, on a table that has been read", async ({
  editor,
  opflow,
  page,
}) => {
  opflow.write("data/large.csv", table());
  const drawn = new Map<string, number[]>();
  const selected = new Map<string, number[]>();
  const record = (times: typeof drawn, operator: string, time: number) =>
    times.set(operator, [...(times.get(operator) ?? []), time]);

  // Each round has a seed of its own, so nothing comes from the cache.
  for (let round = 0; round < ROUNDS; round++) {
    const charts = OPERATORS.map((operator) => [operator, { operator, inputs: { table: "read" } }]);
    await editor.open({
      nodes: {
        read: { operator: "read-file", settings: { path: "data/large.csv" } },
        ...Object.fromEntries(charts),
      },
    });
    await editor.node("read").dispatchEvent("dblclick");
    await expect(editor.node("read")).toContainText("1,000,000 rows", { timeout: 60_000 });
    await page.waitForTimeout(1500); // The table is being written to the cache.
    for (const operator of OPERATORS) {
      await editor.node(operator).dispatchEvent("click");
      const run = editor.results.getByRole("button", { name: "Run to here" });
      await expect(run).toBeEnabled();
      record(drawn, operator, await timed(run, "click", "[data-results] [data-drawn]"));
      if (["parallel-coordinates", "correlation", "scatter-matrix"].includes(operator)) continue;
      const plot = editor.results.locator("[role=img]:has([data-drawn])");
      await plot.press("ArrowRight");
      record(selected, operator, await timed(plot, "keydown", "[data-results] [role=cell][title]"));
    }
  }

  const cell = (times: number[] = []) => times.map((time) => time.toFixed(0)).join(" / ");
  console.log("| Operator | Run and draw | Show a mark's rows |\n|---|---:|---:|");
  for (const operator of OPERATORS)
    console.log(
      `| \`${operator}\` | ${cell(drawn.get(operator))} | ${cell(selected.get(operator))} |`,
    );
});

import { spotOf } from "../../web-ui/e2e/Editor";
import { chain, expect, irisFlow, READ_IRIS, freshTest as test } from "../../web-ui/e2e/fixtures";
import { installProbe } from "./probe.mts";

const ROWS = 1_000_000;

function report(what: string, milliseconds: number[]): void {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0).padStart(6);
  console.log(
    `${what.padEnd(58)} median${at(0.5)}   95%${at(0.95)}   worst${at(1)} ms   n=${sorted.length}`,
  );
}

/** 200 nodes: a reader, a split, and 11 branches of 18 steps that all depend on the split. */
function largeFlow() {
  const { nodes, layout } = chain({ read: READ_IRIS, split: ["split"] });
  for (let branch = 0; branch < 11; branch++) {
    for (let step = 0; step < 18; step++) {
      const [operator, settings] = [
        ["scale", {}],
        [
          "filter",
          { conditions: [{ column: "petal_width", test: "less", value: `${100 + branch}` }] },
        ],
        ["formula", { column: `ratio_${step}`, expression: `petal_length * ${branch + 1}` }],
        ["clip", {}],
        ["sort", { by: [{ column: "sepal_length" }] }],
        ["impute", {}],
      ][step % 6];
      const table = step === 0 ? "split" : `n${branch}-${step - 1}`;
      nodes[`n${branch}-${step}`] = { operator, settings, inputs: { table } };
      layout[`n${branch}-${step}`] = [230 * (step + 2), 220 * branch];
    }
  }
  return { nodes, layout };
}

test("page load, until the flow is drawn with the state of its nodes", async ({
  browser,
  opflow,
}) => {
  const load = async (file: string) => {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
    await context.request.get(opflow.address);
    const page = await context.newPage();
    await page.addInitScript(installProbe);
    const usable = async () =>
      (await page.waitForFunction(() => window.probe.usableAt, null, { polling: 250 })).jsonValue();
    await page.goto(`${opflow.origin}/#/flow/${file}`);
    const first = await usable();
    await page.reload();
    const again = await usable();
    await context.close();
    return { first, again };
  };
  opflow.write("small.flow.json", { format: 1, ...irisFlow() });
  opflow.write("large.flow.json", { format: 1, ...largeFlow() });
  // About as long as it takes someone to open the printed address.
  await new Promise((resolve) => setTimeout(resolve, 3000));
  report("Load, first after the server starts", [(await load("small.flow.json")).first]);
  for (const [name, file] of [
    ["5 nodes", "small.flow.json"],
    ["200 nodes", "large.flow.json"],
  ]) {
    const loads = [];
    for (let count = 0; count < 3; count++) loads.push(await load(file));
    report(
      `Load, ${name}, empty browser cache`,
      loads.map(({ first }) => first),
    );
    report(
      `Load, ${name}, again`,
      loads.map(({ again }) => again),
    );
  }
});

test("editing and dragging in a flow of 200 nodes", async ({ editor, page }) => {
  await page.addInitScript(installProbe);
  await editor.open(largeFlow());
  await expect(editor.node("n10-17")).toContainText("Ready");
  await editor.node("split").click();

  const edits = await editor.field("Test").evaluate(async (field) => {
    const type = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
    const times = [];
    for (let count = 0; count < 40; count++) {
      await new Promise((resolve) => setTimeout(resolve, 150));
      const planned = window.probe.next((event) => event.type === "Status");
      const start = performance.now();
      type.call(field, `0.${11 + count}1`);
      field.dispatchEvent(new Event("input", { bubbles: true }));
      const { time } = await planned;
      await window.probe.painted();
      times.push({ planned: time - start, painted: performance.now() - start });
    }
    return times;
  });
  report(
    "Keystroke that affects 199 nodes, until its plan is back",
    edits.map(({ planned }) => planned),
  );
  report(
    "Keystroke that affects 199 nodes, until that is painted",
    edits.map(({ painted }) => painted),
  );

  const frames = async (from: { x: number; y: number }) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x + 5, from.y + 5);
    const recording = page.evaluate(async () => {
      const times = [];
      while (times.length <= 120) times.push(await new Promise(requestAnimationFrame));
      return times.slice(1).map((time, index) => time - times[index]);
    });
    for (let step = 0; step < 130; step++)
      await page.mouse.move(from.x + step, from.y + 40 * Math.sin(step / 10));
    await page.mouse.up();
    return recording;
  };
  report(
    "Frame while dragging a node, all 200 in sight",
    await frames(await spotOf(editor.node("n5-8"))),
  );
  report("Frame while panning, all 200 in sight", await frames({ x: 300, y: 90 }));
});

test("pages of a table of a million rows and 29 columns", async ({ editor, page }) => {
  const numbers = Array.from(
    { length: 27 },
    (_, index) => `hash(range + ${index} * ${ROWS}) / 1e17 AS x${index}`,
  );
  const query = `SELECT range AS id, 'name ' || hash(range) % 50000 AS name, ${numbers} FROM range(${ROWS})`;
  await page.addInitScript(installProbe);
  await editor.open(chain({ read: READ_IRIS, sql: ["sql", { query }] }));
  await editor.menu("sql", "Preview the table");
  await expect(editor.results.getByRole("cell").first()).toHaveText("0", { timeout: 60_000 });
  // The result is still being written to the cache.
  await page.waitForTimeout(3000);

  const jumps = await editor.results.getByRole("table").evaluate(async (table) => {
    const times = [];
    for (let count = 1; count <= 30; count++) {
      const firstCell = () => table.querySelector("[role=cell]")?.textContent;
      const before = firstCell();
      const start = performance.now();
      table.scrollTop = ((count * 0.618) % 1) * table.scrollHeight;
      await window.probe.until(() => firstCell() && firstCell() !== before);
      times.push(performance.now() - start);
    }
    return times;
  });
  report("Jump to any page, until it is painted", jumps);

  const sorts = await page.evaluate(async (rows) => {
    const times = [];
    for (const column of ["name", "id", ...Array.from({ length: 10 }, (_, index) => `x${index}`)]) {
      for (const share of [0, 0.5, 0.9, 0.3]) {
        const start = performance.now();
        await window.probe.ask({
          type: "ReadPage",
          node: "sql",
          port: "table",
          rows: { first: share * rows, count: 100 },
          columns: { first: 0, count: 20 },
          order: { column, descending: true },
        });
        times.push({ share, time: performance.now() - start });
      }
    }
    return times;
  }, ROWS);
  const timesOf = (first: boolean) =>
    sorts.filter(({ share }) => first === (share === 0)).map(({ time }) => time);
  report("First page after sorting by a new column, from the server", timesOf(true));
  report("Any later sorted page, from the server", timesOf(false));
});

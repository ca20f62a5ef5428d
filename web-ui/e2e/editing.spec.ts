import { spotOf } from "./Editor";
import { chain, expect, irisFlow, READ_IRIS, test } from "./fixtures";

const SHORT = chain({ read: READ_IRIS, split: ["split"] });
const EMPTY_SPOT = { x: 700, y: 620 };

test("operators are found in the palette, by a double-click, and at the end of a wire", async ({
  editor,
  page,
}) => {
  await editor.open(SHORT);
  await page.getByLabel("Search operators").fill("outliers");
  await expect(editor.operator("Split")).toBeHidden();
  await editor.operator("Clip outliers").hover();
  await expect(page.getByRole("tooltip")).toBeVisible();

  await page.mouse.dblclick(320, 140);
  await page.getByPlaceholder("Add an operator").fill("generate");
  await page.keyboard.press("Enter");
  await expect(editor.node("generate-data")).toBeVisible();

  await editor.drag(editor.output("split"), EMPTY_SPOT);
  const search = page.getByRole("dialog");
  await expect(search.getByRole("button", { name: /^Read file/ })).toHaveCount(0);
  await search.getByRole("button", { name: /^Scale/ }).click();
  expect((await editor.saved()).nodes.scale.inputs).toEqual({ table: "split" });
});

test("an operator that is dropped on a wire is spliced in, and the wire closes when it is deleted", async ({
  editor,
  page,
}) => {
  await editor.open(SHORT);
  const before = await editor.saved();
  await editor.drag(editor.operator("Sort rows"), editor.wires.first());
  await expect(editor.wires).toHaveCount(2);
  const { nodes, layout } = await editor.saved();
  expect([nodes.sort.inputs, nodes.split.inputs]).toEqual([{ table: "read" }, { table: "sort" }]);
  expect(layout).toEqual({ read: [0, 0], sort: [230, 0], split: [460, 0] });

  await editor.menu("sort", "Delete");
  expect((await editor.saved()).nodes).toEqual(before.nodes);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  expect(await editor.saved()).toEqual(before);
  await page.keyboard.press("Control+Shift+z");
  expect((await editor.saved()).nodes).toEqual(nodes);
});

test("a wire that cannot work is refused with the reason", async ({ editor, page }) => {
  await editor.open(irisFlow());
  const before = await editor.saved();
  await editor.drag(editor.output("learn", "model"), editor.input("score"));
  await expect(
    page.getByText("This input takes a table, but the wire carries a model."),
  ).toBeVisible();
  await editor.drag(editor.output("learn"), editor.input("roles"));
  await expect(page.getByText("This wire would close a loop.")).toBeVisible();
  expect(await editor.saved()).toEqual(before);
});

test("a wire's end is moved to another node, and a wire is deleted", async ({ editor, page }) => {
  const flow = chain({ read: READ_IRIS, split: ["split"] });
  await editor.open({
    nodes: { ...flow.nodes, sort: { operator: "sort" } },
    layout: { read: [0, 0], split: [400, 0], sort: [400, 220] },
  });
  await editor.drag(page.locator(".react-flow__edgeupdater-target"), editor.node("sort"));
  const { nodes } = await editor.saved();
  expect([nodes.split.inputs, nodes.sort.inputs]).toEqual([undefined, { table: "read" }]);

  const middle = await spotOf(editor.wires.locator("path").first());
  await page.mouse.click(middle.x, middle.y);
  await editor.button("Delete").click();
  expect((await editor.saved()).nodes.sort.inputs).toBeUndefined();
});

test("nodes in a box are moved, duplicated, and pasted into another flow", async ({
  editor,
  page,
}) => {
  await editor.open(SHORT);
  await page.keyboard.down("Shift");
  await editor.drag({ x: 260, y: 120 }, { x: 1000, y: 600 });
  await page.keyboard.up("Shift");
  await expect(editor.settings).toContainText("2 selected");
  const start = await spotOf(editor.node("read"));
  await editor.drag(start, { x: start.x, y: start.y - 150 });
  const { layout } = await editor.saved();
  expect(layout.read[1]).toBeLessThan(-100);
  expect(layout.split[1]).toBe(layout.read[1]);

  await page.keyboard.press("Control+c");
  await page.keyboard.press("Control+d");
  expect((await editor.saved()).nodes["split-2"].inputs).toEqual({ table: "read-2" });

  await editor.open();
  await page.keyboard.press("Control+v");
  await expect(editor.wires).toHaveCount(1);
  expect((await editor.saved()).nodes).toEqual(SHORT.nodes);
});

test("a node is renamed and bypassed, a note is written, and the layout is tidied", async ({
  editor,
  page,
}) => {
  await editor.open({
    nodes: chain({ read: READ_IRIS, split: ["split"], scale: ["scale"] }).nodes,
  });
  const [read, scale] = [await spotOf(editor.node("read")), await spotOf(editor.node("scale"))];
  expect(scale.x - read.x).toBeGreaterThan(400);
  await editor.button("Show or hide the minimap").click();
  await expect(page.getByRole("img", { name: "Minimap" })).toBeVisible();

  await editor.menu("split", "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("Hold back");
  await page.keyboard.press("Enter");
  await editor.menu("split", "Bypass");
  await expect(editor.node("split")).toContainText(/Hold back.*Bypassed/);

  await page.mouse.click(400, 560, { button: "right" });
  await page.getByRole("menuitem", { name: "Add a note" }).click();
  await editor.field("Text").fill("Ask about the units");
  await editor.button("Green").click();
  await editor.drag(scale, { x: scale.x, y: 160 });
  expect((await editor.saved()).layout.scale[1]).toBeLessThan(0);

  await page.keyboard.press("Control+k");
  await expect(page.getByPlaceholder("Type a command")).toBeFocused();
  await page.keyboard.type("tidy");
  await page.keyboard.press("Enter");
  const { layout, notes, nodes } = await editor.saved();
  expect(layout.scale).toEqual([460, layout.read[1]]);
  expect(notes.note).toMatchObject({ text: "Ask about the units", color: "green" });
  expect(nodes.split).toMatchObject({ title: "Hold back", bypass: true });
});

test("the minimap covers no node of a flow that was all in sight", async ({ editor, page }) => {
  const { nodes } = chain({ read: READ_IRIS, split: ["split"] });
  await editor.open({ nodes, layout: { read: [0, 0], split: [1200, 900] } });

  await page.keyboard.press("m");

  const gap = async () => {
    const node = await editor.node("split").boundingBox();
    const minimap = await page.locator(".react-flow__minimap").boundingBox();
    return node && minimap && minimap.y - node.y - node.height;
  };
  await expect.poll(gap).toBeGreaterThan(0);
});

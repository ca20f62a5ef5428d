import { expect, type Locator, type Page } from "@playwright/test";
import type { FlowDocument } from "../src/flow/document";
import type { Opflow } from "./Opflow";

let flowsMade = 0;

/** The editor's page, in the words of someone who uses it. */
export class Editor {
  readonly canvas: Locator;
  readonly settings: Locator;
  readonly results: Locator;
  readonly nodes: Locator;
  readonly wires: Locator;

  constructor(
    readonly page: Page,
    private readonly opflow: Opflow,
  ) {
    this.canvas = page.locator(".react-flow__pane");
    this.settings = page.getByRole("complementary");
    this.results = page.locator("[data-results]");
    this.nodes = page.locator(".react-flow__node-operator");
    this.wires = page.locator(".react-flow__edge");
  }

  get file(): string {
    return decodeURIComponent(this.page.url().split("/").at(-1) ?? "");
  }

  /** The flow as it is on disk, once every edit has been saved. */
  async saved(): Promise<FlowDocument> {
    await expect(this.page.getByRole("banner").getByRole("status")).toHaveText("Saved");
    return this.opflow.flow(this.file);
  }

  /** Opens a flow file or, given its content, a new one. A seed of its own keeps it out of the cache. */
  async open(flow: string | FlowDocument = { nodes: {} }): Promise<void> {
    const file = typeof flow === "string" ? flow : `flow-${++flowsMade}.flow.json`;
    if (typeof flow !== "string")
      this.opflow.write(file, { format: 1, name: "A flow", seed: flowsMade, ...flow });
    await this.page.goto(`${this.opflow.origin}/#/flow/${encodeURIComponent(file)}`);
    await expect(this.nodes).toHaveCount(Object.keys(this.opflow.flow(file).nodes).length);
    await this.canvas.waitFor();
  }

  node(id: string): Locator {
    return this.page.locator(`.react-flow__node[data-id="${id}"]`);
  }

  output(node: string, port = "table"): Locator {
    return this.node(node).locator(`.source[data-handleid="${port}"]`);
  }

  input(node: string, port = "table"): Locator {
    return this.node(node).locator(`.target[data-handleid="${port}"]`);
  }

  operator(title: string): Locator {
    return this.page.getByRole("navigation").getByRole("button", { name: title, exact: true });
  }

  field(label: string): Locator {
    return this.settings.getByLabel(label, { exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async select(node: string): Promise<void> {
    await this.node(node).click({ position: { x: 30, y: 12 } });
  }

  async choose(label: string, option: string | RegExp): Promise<void> {
    await this.field(label).click();
    await this.page
      .getByRole("option", { name: option, exact: true })
      .and(this.page.locator("div"))
      .click();
  }

  async menu(node: string, item: string): Promise<void> {
    await this.node(node).click({ button: "right", position: { x: 30, y: 12 } });
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  /** Drags with the mouse, between the middles of elements or points of the page. */
  async drag(from: Locator | Spot, to: Locator | Spot): Promise<void> {
    const start = await spotOf(from);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(start.x + 6, start.y + 6);
    const end = await spotOf(to);
    await this.page.mouse.move(end.x + 3, end.y, { steps: 2 });
    await this.page.mouse.move(end.x, end.y);
    await this.page.mouse.up();
  }

  /** Drops a file from the desktop. */
  async dropFile(name: string, content: string, target: Locator = this.canvas): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.content], file.name));
        return transfer;
      },
      { name, content },
    );
    for (const type of ["dragenter", "drop"])
      await target.dispatchEvent(type, { dataTransfer, clientX: 400, clientY: 200 });
  }
}

export interface Spot {
  x: number;
  y: number;
}

export async function spotOf(place: Locator | Spot): Promise<Spot> {
  if ("x" in place) return place;
  await place.waitFor({ state: "attached" });
  return place.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

import {
  type BrowserContext,
  test as base,
  type ConsoleMessage,
  expect,
  type Request,
} from "@playwright/test";
import type { FlowDocument, FlowNode, JsonObject } from "../src/flow/document";
import { Editor } from "./Editor";
import { Opflow } from "./Opflow";

export { expect };

/** The first start may have to build the project. */
const START_TIMEOUT = 600_000;

/** A test in a new browser profile, with nothing cached. */
export const freshTest = base.extend<
  { editor: Editor },
  { opflow: Opflow; serveOptions: string[] }
>({
  serveOptions: [[], { scope: "worker", option: true }],
  opflow: [
    async ({ serveOptions }, provide) => {
      const opflow = new Opflow(serveOptions);
      await opflow.start();
      await provide(opflow);
      await opflow.remove();
    },
    { scope: "worker", timeout: START_TIMEOUT },
  ],
  /** Every test also fails on an uncaught error, and on a request to another server. */
  editor: async ({ page, opflow }, provide) => {
    const faults: string[] = [];
    const onError = (error: Error) => faults.push(String(error.stack));
    const onMessage = (message: ConsoleMessage) =>
      message.text().includes("Content Security Policy") && faults.push(message.text());
    const onRequest = (request: Request) =>
      new URL(request.url()).origin !== opflow.origin && faults.push(request.url());
    page.on("pageerror", onError).on("console", onMessage).on("request", onRequest);
    await page.request.get(opflow.address);
    await provide(new Editor(page, opflow));
    page.off("pageerror", onError).off("console", onMessage).off("request", onRequest);
    expect(faults).toEqual([]);
  },
});

/**
 * A test in the tab of the one before, which has the editor's code cached and compiled. The editor
 * keeps nothing but a cookie and its local storage, and both are cleared.
 */
export const test = freshTest.extend<object, { profiles: Map<string | undefined, BrowserContext> }>(
  {
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from the pattern.
    profiles: [({}, provide) => provide(new Map()), { scope: "worker" }],
    context: async ({ browser, profiles, locale }, provide) => {
      const context = profiles.get(locale) ?? (await browser.newContext());
      profiles.set(locale, context);
      await provide(context);
      await context.clearCookies();
      for (const page of context.pages().slice(1)) await page.close();
    },
    page: async ({ context, viewport }, provide) => {
      const page = context.pages()[0] ?? (await context.newPage());
      if (viewport) await page.setViewportSize(viewport);
      await provide(page);

      if (page.url().startsWith("http")) await page.evaluate(() => localStorage.clear());
      await page.emulateMedia({ colorScheme: "light", reducedMotion: "no-preference" });
      await page.goto("about:blank");
    },
  },
);

type Step = [operator: string, settings?: JsonObject];

/** A flow in which each node reads the table of the one before it. */
export function chain(steps: Record<string, Step>): FlowDocument {
  const names = Object.keys(steps);
  const nodes = Object.values(steps).map(([operator, settings], index): [string, FlowNode] => [
    names[index],
    {
      operator,
      ...(index > 0 && { inputs: { table: names[index - 1] } }),
      ...(settings && { settings }),
    },
  ]);
  return {
    nodes: Object.fromEntries(nodes),
    layout: Object.fromEntries(names.map((name, index) => [name, [230 * index, 0]])),
  };
}

export const READ_IRIS: Step = ["read-file", { path: "data/iris.csv" }];

export function irisFlow(
  learner: JsonObject = { preset: "textbook", hidden: [8], solver: "lbfgs" },
): FlowDocument {
  return chain({
    read: READ_IRIS,
    split: ["split", { stratify: "species" }],
    roles: ["set-roles", { label: "species" }],
    learn: ["mlp-classifier", learner],
    score: ["evaluate"],
  });
}

/** Trains until it is stopped. */
export const ENDLESS: JsonObject = {
  preset: "textbook",
  hidden: [256, 256],
  batchSize: 4,
  maxIterations: 100_000,
  tolerance: 0,
};

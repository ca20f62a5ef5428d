import { complain, warn } from "../app/notify";
import { outermost } from "../components/ids";
import { server } from "../connection/server";
import { t } from "../language/translate";
import { askForValues, lacksValues } from "../parameters/asking";
import type { Workbench } from "./Workbench";

/** Runs the targets or, without any, all that is ready. Then shows what came of it. */
export async function run(
  bench: Workbench,
  targets: string[] = [],
  tab: string | null = null,
): Promise<void> {
  const ask = () => askForValues(bench, () => run(bench, targets, tab));
  if (targets.length === 0 && lacksValues(bench)) return ask();
  const selection = bench.selection;
  try {
    await server.ask({ type: "Start", targets });
  } catch (refusal) {
    if (lacksValues(bench)) return ask();
    const blocker = nodesOf(bench).find(
      (node) =>
        hasOwnProblem(bench, node) &&
        (targets.length === 0 ||
          targets.some((target) => bench.graph.downstream(node).has(outermost(target)))),
    );
    if (!blocker) return complain(refusal);
    bench.goTo([blocker]);
    warn(
      t("“{node}” is not ready. Its settings say what it needs.", {
        node: bench.graph.title(blocker),
      }),
    );
    return;
  }
  await bench.session.idle();
  // Someone who has turned to another node meanwhile is not interrupted.
  if (bench.selection === selection) showOutcome(bench, targets, tab);
}

/** A flow has one run at a time, so this waits for any that is under way. */
export async function runInTurn(
  bench: Workbench,
  targets: string[],
  tab: string | null = null,
): Promise<void> {
  await bench.session.idle();
  await run(bench, targets, tab);
}

/** Shows a node's results, after running it if it has no current ones. */
export async function look(
  bench: Workbench,
  node: string,
  tab: string | null = null,
): Promise<void> {
  bench.showResults(node, tab);
  const state = bench.status(node)?.state ?? "ready";

  if ((state === "ready" || state === "stale") && !bench.session.state.running)
    await run(bench, [node], tab);
}

export function stop(): void {
  server.ask({ type: "Stop" }).catch(complain);
}

export function keepBest(node: string): void {
  server.ask({ type: "WrapUp", node }).catch(complain);
}

function showOutcome(bench: Workbench, targets: string[], tab: string | null): void {
  const nodes = nodesOf(bench);
  const wanted = targets.length > 0 ? targets : nodes;
  const failed = nodes.find(
    (node) =>
      bench.status(node)?.state === "failed" &&
      wanted.some((target) => bench.graph.downstream(node).has(outermost(target))),
  );
  if (failed) {
    bench.goTo([failed]);
    return;
  }
  const done = wanted.filter((node) => bench.status(node)?.state === "done");
  const ends = done.filter(
    (node) => !bench.graph.outOf(node).some(({ to }) => done.includes(to.node)),
  );
  const shown = ends.findLast((node) => bench.status(node)?.result?.headline) ?? ends.at(-1);
  if (shown) bench.showResults(shown, tab);
  const skipped = wanted.find((node) => hasOwnProblem(bench, node));
  if (skipped)
    warn(t("“{node}” is not ready, so it did not run.", { node: bench.graph.title(skipped) }));
}

const nodesOf = (bench: Workbench) => Object.keys(bench.document.nodes);

function hasOwnProblem(bench: Workbench, node: string): boolean {
  const status = bench.status(node);
  return status?.state === "not-ready" && status.problems.length > 0;
}

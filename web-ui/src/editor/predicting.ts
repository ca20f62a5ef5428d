import { complain, explain, inform } from "../app/notify";
import type { ColumnInfo, Fix, Profile, Task } from "../connection/protocol";
import { server } from "../connection/server";
import { asList, own } from "../flow/document";
import { applyFix } from "../flow/edits";
import type { End } from "../flow/Graph";
import { buildPrediction, identifiers, wireBeforeLearning } from "../flow/prediction";
import { forgetRun } from "../history/api";
import { t } from "../language/translate";
import { runInTurn } from "./running";
import type { Workbench } from "./Workbench";

const COLUMNS_PER_CALL = 200;
/** Their offers make a test fair: a split by time, and no features that give the label away. */
const DECIDING = ["split", "set-roles"];

/** Builds the flow that predicts a column of a node's table, and runs it. */
export async function predictColumn(
  bench: Workbench,
  table: End,
  label: string,
  task: Task,
): Promise<void> {
  const source = wireBeforeLearning(bench.graph, table.node)?.from ?? table;
  const { tables } = await server.ask({ type: "DescribeResults", node: source.node });
  const raw = tables[source.port]?.columns ?? [];
  const ignore = identifiers(raw, await profilesOf(source, raw), label);
  const earlier = bench.document.nodes;
  const score = bench.edit((draft) => buildPrediction(draft, { table, label, task, raw, ignore }));
  if (ignore.length > 0) {
    inform(
      t("These columns only number the rows, so the model ignores them: {columns}", {
        columns: ignore.join(", "),
      }),
    );
  }
  bench.select([score]);
  bench.ui.setState({ resultsPanel: "open" });
  bench.camera.fit();

  const deciding = Object.keys(bench.document.nodes).filter(
    (node) => !own(earlier, node) && DECIDING.includes(bench.graph.operator(node)?.id ?? ""),
  );
  for (const fix of await offersOf(bench, deciding)) {
    bench.edit((draft) => applyFix(draft, fix));
    explainFix(fix, label, ignore);
  }
  await runInTurn(bench, [score]);
}

/** Only integers can number the rows, so a stretch of columns without any is not looked at. */
async function profilesOf(table: End, columns: ColumnInfo[]): Promise<Profile[]> {
  const profiles: Profile[] = [];
  for (let first = 0; first < columns.length; first += COLUMNS_PER_CALL) {
    if (!columns.slice(first, first + COLUMNS_PER_CALL).some(({ type }) => type === "integer"))
      continue;
    const answer = await server.ask({
      type: "ProfileColumns",
      ...table,
      columns: { first, count: COLUMNS_PER_CALL },
    });
    profiles.push(...answer.columns);
  }
  return profiles;
}

/** Runs some nodes, and gives the changes that they offer once they have seen the rows. */
async function offersOf(bench: Workbench, nodes: string[]): Promise<Fix[]> {
  try {
    await bench.session.idle();
    await server.ask({ type: "Start", targets: nodes });
    await bench.session.idle();
    const results = await Promise.all(
      nodes.map((node) => server.ask({ type: "DescribeResults", node })),
    );
    forgetRun(bench.session.state.file, nodes).catch(complain);
    return results.flatMap(({ notices }) => notices.flatMap(({ fix }) => fix ?? []));
  } catch {
    return []; // The run of the whole flow meets the same obstacle, and shows it.
  }
}

function explainFix({ changes }: Fix, label: string, ignoredBefore: string[]): void {
  for (const { path, value } of changes) {
    if (path.at(-1) === "time") {
      explain(
        t("The model is tested on the latest rows"),
        t(
          "The rows follow “{column}” in time, and random ones would be too easy. Split can change that.",
          { column: String(value) },
        ),
      );
    } else if (path.at(-1) === "ignore") {
      const operands = asList(value).filter((column) => !ignoredBefore.includes(String(column)));
      explain(
        t("The model ignores {columns}", { columns: operands.join(", ") }),
        t(
          "“{label}” follows from them by plain arithmetic, which is no prediction. Set roles can bring them back.",
          { label },
        ),
      );
    }
  }
}

import { chooseFiles } from "../app/FileDrop";
import { complain, inform, uploadWithProgress } from "../app/notify";
import { server } from "../connection/server";
import { runInTurn } from "../editor/running";
import type { Workbench } from "../editor/Workbench";
import { own } from "../flow/document";
import type { End } from "../flow/Graph";
import { pathFrom } from "../flow/paths";
import { t } from "../language/translate";
import { buildScoring } from "./scoring";

/** Asks for a file, builds the nodes that score it with a model, and runs them. */
export function scoreFile(bench: Workbench, model: End): void {
  chooseFiles(([file]) => file && score(bench, model, file).catch(complain));
}

async function score(bench: Workbench, model: End, file: File): Promise<void> {
  const path = pathFrom(bench.session.state.file, await uploadWithProgress(file));
  const { models } = await server.ask({ type: "DescribeResults", node: model.node });
  const inputs = own(models, model.port)?.inputs ?? [];
  const { predict, drift, write } = bench.edit((draft) =>
    buildScoring(draft, { model, inputs, path }),
  );
  bench.select([drift]);
  bench.camera.fit();
  await runInTurn(bench, [write]);
  if (bench.status(write)?.state !== "done") return;
  if (bench.node === drift) {
    // The predictions are what was asked for, unless the rows are too unlike those of the training.
    const hasDrifted = Boolean(bench.status(drift)?.result?.headline?.value);
    const shown = hasDrifted ? drift : predict;
    bench.select([shown]);
    bench.showResults(shown, hasDrifted ? null : "table");
  }
  const written = String(own(bench.document.nodes, write)?.settings?.path);
  inform(t("The rows and their predictions are in {path}.", { path: written }));
}

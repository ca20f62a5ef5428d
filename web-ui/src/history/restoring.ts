import { inform } from "../app/notify";
import { server } from "../connection/server";
import type { Workbench } from "../editor/Workbench";
import { itemsOf } from "../flow/clipboard";
import type { JsonObject } from "../flow/document";
import { importFlows } from "../home/flows";
import { t } from "../language/translate";
import { flowOf } from "./api";
import type { RunEntry } from "./records";
import { closeHistory } from "./view";
import { timeOf } from "./wording";

/** Makes the open flow what it was in a run, in one edit. It keeps today's name, as its file does. */
export async function restore(bench: Workbench, run: RunEntry): Promise<void> {
  const recorded = await documentOf(run);
  // Values that were being tried would hide those of the run.
  await server.ask({ type: "GiveParameters", values: {} });
  const keys = Object.keys({ ...bench.document, ...recorded }).filter((key) => key !== "name");
  bench.session.edit(keys.map((key) => ({ path: [key], value: recorded[key] ?? null })));
  closeHistory();
  bench.camera.reveal(itemsOf(bench.document));
  inform(t("The flow is as it was on {time}. Undo takes that back.", { time: timeOf(run) }));
}

/** Saves a run's flow beside the others. */
export async function saveAsNewFlow(run: RunEntry): Promise<void> {
  const name = t("Copy of {name}", { name: run.name || run.flow });
  const content = JSON.stringify({ ...(await documentOf(run)), name }, null, 2);
  await importFlows([new File([content], run.flow)]);
}

async function documentOf(run: RunEntry): Promise<JsonObject> {
  const { document, copies } = await flowOf(run.id);
  if (copies.length > 0) {
    inform(
      t("Some of its components have changed since. It uses copies of them as they were: {files}", {
        files: copies.join(", "),
      }),
    );
  }
  return document as JsonObject;
}

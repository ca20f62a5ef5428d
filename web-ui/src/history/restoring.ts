import { complain, inform } from "../app/notify";
import type { Workbench } from "../editor/Workbench";
import { itemsOf } from "../flow/clipboard";
import type { JsonObject } from "../flow/document";
import { importFlows } from "../home/flows";
import { t } from "../language/translate";
import type { RunRecord } from "./records";
import { closeHistory } from "./view";
import { timeOf } from "./wording";

/** Makes the open flow what it was in a run, in one edit. It keeps today's name, as its file does. */
export function restore(bench: Workbench, record: RunRecord): void {
  const recorded = record.document as JsonObject;
  const keys = Object.keys({ ...bench.document, ...recorded }).filter((key) => key !== "name");
  bench.session.edit(keys.map((key) => ({ path: [key], value: recorded[key] ?? null })));
  closeHistory();
  bench.camera.reveal(itemsOf(bench.document));
  inform(t("The flow is as it was on {time}. Undo takes that back.", { time: timeOf(record.run) }));
}

/** Saves a run's flow beside the others. */
export function saveAsNewFlow({ run, document }: RunRecord): void {
  const name = t("Copy of {name}", { name: run.name || run.flow });
  const content = JSON.stringify({ ...(document as JsonObject), name }, null, 2);
  importFlows([new File([content], run.flow)]).catch(complain);
}

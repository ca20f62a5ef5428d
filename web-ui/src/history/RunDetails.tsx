import { Message } from "../app/Message";
import { useCatalog } from "../connection/server";
import { asDocument } from "../flow/document";
import { spell } from "../inspector/values";
import { t } from "../language/translate";
import { useRecord } from "./api";
import classes from "./History.module.css";
import { RunActions } from "./RunActions";
import { nodeResults } from "./recorded";
import type { RunEntry, RunRecord } from "./records";
import { RunScores } from "./Scores";
import { Sheet } from "./Sheet";
import { describeData, nodeName, seconds, starterName, stateName } from "./wording";

export function RunDetails({ run, restorable }: { run: RunEntry; restorable: boolean }) {
  const { data: record, error } = useRecord(run);
  const problem = run.problem ?? error?.message;
  return (
    <>
      <RunActions run={run} record={record} restorable={restorable} />
      {problem && <Message tone="failure">{problem}</Message>}
      {record && (
        <div className={classes.columns}>
          <div>
            <Facts record={record} />
            <Timings record={record} />
          </div>
          <div>
            <RunScores record={record} />
          </div>
        </div>
      )}
    </>
  );
}

function Facts({ record: { run, data, components } }: { record: RunRecord }) {
  const values = Object.entries({ ...run.parameters, ...run.set });
  const rows = [
    [t("Flow"), run.flow],
    [t("State"), stateName(run.state)],
    [t("Started from"), starterName(run.startedBy)],
    [t("Ran on"), run.cluster ? `Spark · ${run.cluster}` : t("This machine")],
    ...((run.waited ?? 0) >= 0.1 ? [[t("Time in the queue"), seconds(run.waited)]] : []),
    ...(run.seconds ? [[t("Duration"), seconds(run.seconds)]] : []),
    [t("Seed"), String(run.seed)],
    ...values.map(([name, value]) => [name, spell(value)]),
    ...data.map((source) => [t("Data"), describeData(source)]),
    ...Object.keys(components).map((path) => [t("Component"), path]),
    [t("Id"), run.id],
  ];
  return <Sheet title={t("About this run")} rows={rows} />;
}

function Timings({ record }: { record: RunRecord }) {
  const catalog = useCatalog();
  const document = asDocument(record.document);
  const rows = nodeResults(record).map(([node, { state, cached, seconds: taken }]) => [
    nodeName(document, node, catalog),
    {
      done: cached ? t("Unchanged") : seconds(taken),
      failed: t("Failed"),
      skipped: t("Skipped"),
      cancelled: t("Stopped"),
    }[state],
  ]);
  return <Sheet title={t("Time by node")} rows={rows} numbersFrom={1} />;
}

import { Message } from "../app/Message";
import { useCatalog } from "../connection/server";
import { t } from "../language/translate";
import { useRecord } from "./api";
import { type Difference, differences } from "./differences";
import classes from "./History.module.css";
import { RunActions } from "./RunActions";
import type { RunEntry, RunRecord } from "./records";
import { ScoreShifts } from "./Scores";
import { Sheet } from "./Sheet";

interface Props {
  runs: [earlier: RunEntry, later: RunEntry];
  restorable: boolean;
}

export function Comparison({ runs: [earlier, later], restorable }: Props) {
  const before = useRecord(earlier);
  const after = useRecord(later);
  const error = before.error ?? after.error;
  return (
    <>
      <div>
        <RunActions
          caption={t("Before")}
          run={earlier}
          record={before.data}
          restorable={restorable}
        />
        <RunActions caption={t("After")} run={later} record={after.data} restorable={restorable} />
      </div>
      {error && <Message tone="failure">{error.message}</Message>}
      {before.data && after.data && (
        <>
          <Changes records={[before.data, after.data]} />
          <ScoreShifts records={[before.data, after.data]} />
        </>
      )}
    </>
  );
}

function Changes({ records }: { records: [RunRecord, RunRecord] }) {
  const rows = differences(records, useCatalog()).map(({ kind, subject, before, after }) => [
    <>
      {kind !== "seed" && <span className={classes.aside}>{kindName(kind)}</span>} {subject}
    </>,
    before ?? absence(kind),
    after ?? absence(kind),
  ]);
  return (
    <Sheet
      title={t("What changed")}
      headings={[t("What"), t("Before"), t("After")]}
      rows={rows}
      empty={t("Nothing: the flow, its parameters, its seed and its data are the same.")}
    />
  );
}

function kindName(kind: Exclude<Difference["kind"], "seed">): string {
  return {
    data: t("Data"),
    parameter: t("Parameter"),
    node: t("Node"),
    wire: t("Wire"),
    setting: t("Setting"),
    code: t("Operator's code"),
  }[kind];
}

function absence(kind: Difference["kind"]) {
  return <span className={classes.aside}>{kind === "setting" ? t("Automatic") : t("none")}</span>;
}

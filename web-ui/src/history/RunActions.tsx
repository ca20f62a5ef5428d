import { Button } from "@mantine/core";
import {
  IconCopyPlus,
  IconFileAnalytics,
  IconPlayerStop,
  IconRestore,
  IconTrash,
} from "@tabler/icons-react";
import { askToConfirm } from "../app/dialogs";
import { IconButton } from "../app/IconButton";
import { complain } from "../app/notify";
import { download } from "../connection/transfers";
import { useWorkbench } from "../editor/context";
import { t } from "../language/translate";
import { deleteRun, isUnderWay, runAddress, stopRun } from "./api";
import classes from "./History.module.css";
import { StateIcon } from "./RunList";
import type { RunEntry, RunRecord } from "./records";
import { restore, saveAsNewFlow } from "./restoring";
import { timeOf } from "./wording";

interface Props {
  run: RunEntry;
  /** Absent while it loads, and if it cannot be read. */
  record?: RunRecord;
  /** Whether the run is one of the open flow. */
  restorable: boolean;
  caption?: string;
}

/** A run's heading, with what can be done with it. */
export function RunActions({ run, record, restorable, caption }: Props) {
  const bench = useWorkbench();
  return (
    <div className={classes.heading}>
      {caption && <span className="caption">{caption}</span>}
      <StateIcon state={run.state} />
      <h3 className="truncate">{timeOf(run)}</h3>
      {isUnderWay(run) && (
        <Button
          color="red.9"
          leftSection={<IconPlayerStop size={15} />}
          onClick={() => stopRun(run.id).catch(complain)}
        >
          {t("Stop")}
        </Button>
      )}
      {record && restorable && (
        <Button
          variant="default"
          leftSection={<IconRestore size={15} />}
          onClick={() => restore(bench, run).catch(complain)}
        >
          {t("Restore this flow")}
        </Button>
      )}
      {record && (
        <IconButton
          icon={IconCopyPlus}
          label={t("Save its flow as a new one")}
          onClick={() => saveAsNewFlow(run).catch(complain)}
        />
      )}
      <IconButton
        icon={IconFileAnalytics}
        label={t("Download its report")}
        disabled={!record || isUnderWay(run)}
        onClick={() => download(`${runAddress(run.id)}/report`, `${run.id}.html`).catch(complain)}
      />
      <IconButton
        icon={IconTrash}
        label={t("Delete this run")}
        disabled={isUnderWay(run)}
        onClick={() => askToDelete(run)}
      />
    </div>
  );
}

function askToDelete(run: RunEntry): void {
  askToConfirm({
    title: t("Delete this run"),
    consequence: t(
      "The record of the run of {time} will be gone for good. Files that it wrote stay.",
      { time: timeOf(run) },
    ),
    confirm: t("Delete"),
    onConfirm: () => deleteRun(run.id).catch(complain),
  });
}

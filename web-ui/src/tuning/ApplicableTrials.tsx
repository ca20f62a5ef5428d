import { Button } from "@mantine/core";
import { IconCheck, IconSettingsCheck } from "@tabler/icons-react";
import equal from "fast-deep-equal";
import { IconButton } from "../app/IconButton";
import { inform } from "../app/notify";
import type { TrialRow, Trials } from "../connection/protocol";
import { useFlow, useGraph, useWorkbench } from "../editor/context";
import { own } from "../flow/document";
import { t } from "../language/translate";
import { partsOf } from "./space";
import { TrialsTable } from "./TrialsTable";

/** The table of trials, any of which can be written into the flow. */
export function ApplicableTrials({ trials }: { trials: Trials }) {
  const best = trials.rows.find(({ number }) => number === trials.best);
  const { canApply, isApplied, apply } = useApplying(trials.settings);
  return (
    <TrialsTable
      trials={trials}
      graph={useGraph()}
      tools={
        best && (
          <Button
            h={26}
            flex="none"
            leftSection={isApplied(best) && <IconCheck size={14} />}
            disabled={!canApply || isApplied(best)}
            onClick={() => apply(best)}
          >
            {isApplied(best) ? t("The flow has these settings") : t("Apply these settings")}
          </Button>
        )
      }
      rowTools={(row) => (
        <IconButton
          small
          icon={isApplied(row) ? IconCheck : IconSettingsCheck}
          label={t("Apply the settings of trial {number}", { number: row.number })}
          disabled={!canApply}
          onClick={() => apply(row)}
        />
      )}
    />
  );
}

function useApplying(addresses: string[]) {
  const bench = useWorkbench();
  const nodes = useFlow(({ document }) => document.nodes);
  const places = addresses.map(partsOf);
  return {
    canApply: places.every(([node]) => own(nodes, node)),
    isApplied: ({ values }: TrialRow) =>
      places.every(([node, name], index) =>
        equal(own(own(nodes, node)?.settings, name) ?? null, values[index]),
      ),
    apply({ values, number }: TrialRow) {
      bench.edit((draft) => {
        for (const [index, [node, name]] of places.entries())
          draft.set(["nodes", node, "settings", name], values[index] ?? null);
      });
      inform(t("The flow now has the settings of trial {number}.", { number }));
    },
  };
}

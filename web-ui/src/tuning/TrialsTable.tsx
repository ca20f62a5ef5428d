import { Button } from "@mantine/core";
import { IconCheck, IconSettingsCheck } from "@tabler/icons-react";
import equal from "fast-deep-equal";
import { IconButton } from "../app/IconButton";
import { inform } from "../app/notify";
import type { TrialRow, Trials } from "../connection/protocol";
import { useFlow, useGraph, useWorkbench } from "../editor/context";
import { own } from "../flow/document";
import { score } from "../language/format";
import { t, translated } from "../language/translate";
import { Card } from "../results/views/Card";
import report from "../results/views/Report.module.css";
import { settingAt, titleAt, wordsFor } from "./addresses";
import { partsOf } from "./space";
import classes from "./Trials.module.css";
import { ranked } from "./trials";

const MAX_ROWS = 100;

/** The trials, the best first. Any of them can be written into the flow. */
export function TrialsTable({ trials }: { trials: Trials }) {
  const graph = useGraph();
  const { settings, rows } = trials;
  const best = rows.find(({ number }) => number === trials.best);
  const shortened = rows.some(({ share }) => share !== 1);
  const { canApply, isApplied, apply } = useApplying(settings);
  return (
    <Card
      title={translated(trials.title)}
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
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div className={`${report.scroller} ${classes.scroller}`} tabIndex={0}>
        <table className={`${report.table} ${classes.table}`}>
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col">{translated(trials.metric)}</th>
              {settings.map((address) => (
                <th key={address} scope="col">
                  {titleAt(graph, address, settings)}
                </th>
              ))}
              {shortened && (
                <th scope="col" data-number>
                  {t("Training")}
                </th>
              )}

              <td />
            </tr>
          </thead>
          <tbody>
            {ranked(trials)
              .slice(0, MAX_ROWS)
              .map((row) => (
                <tr key={row.number} data-best={row === best || undefined}>
                  <th scope="row">{row.number}</th>
                  <Outcome row={row} />
                  {settings.map((address, index) => (
                    <td key={address}>
                      {wordsFor(settingAt(graph, address), row.values[index] ?? null)}
                    </td>
                  ))}
                  {shortened && <td data-number>{Math.round(100 * (row.share ?? 0))}%</td>}

                  <td className={classes.apply}>
                    {row.failure === null && (
                      <IconButton
                        small
                        icon={isApplied(row) ? IconCheck : IconSettingsCheck}
                        label={t("Apply the settings of trial {number}", { number: row.number })}
                        disabled={!canApply}
                        onClick={() => apply(row)}
                      />
                    )}
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
        {rows.length > MAX_ROWS && (
          <p>{t("The first {count} rows are shown.", { count: MAX_ROWS })}</p>
        )}
      </div>
    </Card>
  );
}

function Outcome({ row }: { row: TrialRow }) {
  const mean = score(row.score);
  const decimals = /\.(\d+)$/.exec(mean)?.[1]?.length;
  return row.failure === null ? (
    <td>
      {mean}{" "}
      <span className={classes.deviation}>
        ± {decimals ? row.deviation?.toFixed(decimals) : score(row.deviation)}
      </span>
    </td>
  ) : (
    <td className={classes.failure}>{row.failure}</td>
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

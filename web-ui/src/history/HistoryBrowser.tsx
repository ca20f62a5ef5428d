import { Button, Center, EmptyState, Loader, SegmentedControl, Tabs } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { useState } from "react";
import { Message } from "../app/Message";
import { useFlow } from "../editor/context";
import { t } from "../language/translate";
import { isUnderWay, useRuns } from "./api";
import { Comparison } from "./Comparison";
import classes from "./History.module.css";
import { MetricChart } from "./MetricChart";
import { RunDetails } from "./RunDetails";
import { RunList } from "./RunList";
import type { RunEntry } from "./records";
import { type Scope, showHistory } from "./view";

/** The list of runs, and beside it one run, the comparison of two, or a chart of all. */
export default function HistoryBrowser({ scope }: { scope: Scope }) {
  const file = useFlow((state) => state.file);
  const query = useRuns(scope === "flow" ? file : null);
  const [picked, setPicked] = useState<string[]>([]);
  const [tab, setTab] = useState<string | null>("runs");
  const runs = query.data?.pages.flatMap((page) => page.runs) ?? [];
  const { total = 0, trouble } = query.data?.pages[0] ?? {};
  const shown = stillThere(picked, runs);
  const [later, earlier] = runs.filter(({ id }) => shown.includes(id));
  const pick = (ids: string[]) => {
    setPicked(ids);
    setTab("runs");
  };
  return (
    <>
      <div className={classes.side}>
        <SegmentedControl
          size="xs"
          m={10}
          value={scope}
          onChange={showHistory}
          data={[
            { value: "flow", label: t("This flow") },
            { value: "all", label: t("All flows") },
          ]}
        />
        {(trouble || query.error) && (
          <Message tone="failure">{trouble ?? query.error?.message}</Message>
        )}
        <RunList runs={runs} picked={shown} onPick={pick} withFlows={scope === "all"}>
          {query.hasNextPage && (
            <Button variant="subtle" fullWidth onClick={() => query.fetchNextPage()}>
              {t("Show earlier runs")}
            </Button>
          )}
        </RunList>
        {total > 1 && (
          <p className={classes.hint}>
            {t("{count} runs. Tick two to compare them.", { count: total })}
          </p>
        )}
      </div>
      {later ? (
        <Tabs value={tab} onChange={setTab} keepMounted={false} className={classes.main}>
          <Tabs.List px={10}>
            <Tabs.Tab value="runs">{earlier ? t("Comparison") : t("Details")}</Tabs.Tab>
            <Tabs.Tab value="chart">{t("Across runs")}</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="runs" className={classes.panel} tabIndex={0}>
            {earlier ? (
              <Comparison runs={[earlier, later]} restorable={scope === "flow"} />
            ) : (
              <RunDetails key={later.id} run={later} restorable={scope === "flow"} />
            )}
          </Tabs.Panel>
          <Tabs.Panel value="chart" className={classes.panel}>
            <MetricChart
              key={scope === "flow" ? file : later.flow}
              flow={scope === "flow" ? file : later.flow}
              shown={later}
              version={versionOf(total, runs)}
            />
          </Tabs.Panel>
        </Tabs>
      ) : (
        <Center flex={1}>
          {query.isPending ? (
            <Loader size="sm" />
          ) : (
            <EmptyState
              icon={<IconHistory />}
              title={t("No runs yet")}
              description={t("Every run is recorded here, with its flow, its data and its scores.")}
            />
          )}
        </Center>
      )}
    </>
  );
}

/** The picked runs that have not been deleted, or else the latest run. */
function stillThere(picked: string[], runs: RunEntry[]): string[] {
  const ids = runs.map(({ id }) => id);
  const found = picked.filter((id) => ids.includes(id));
  return found.length > 0 ? found : ids.slice(0, 1);
}

/** Changes whenever a run is added, ends or is deleted. */
function versionOf(total: number, runs: RunEntry[]): string {
  return [total, runs[0]?.id, runs.filter(isUnderWay).length].join();
}

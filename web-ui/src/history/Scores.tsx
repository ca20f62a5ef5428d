import { Switch } from "@mantine/core";
import { IconThumbDown, IconThumbUp } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { useCatalog } from "../connection/server";
import { asDocument, own } from "../flow/document";
import { figure, figures } from "../language/format";
import { t } from "../language/translate";
import classes from "./History.module.css";
import { isLeadingScore, metricNamer, nodeOf, type Shift, shifts } from "./metrics";
import type { RunRecord } from "./records";
import { Sheet } from "./Sheet";
import { nodeName } from "./wording";

/** The scores of one run. */
export function RunScores({ record }: { record: RunRecord }) {
  const { run } = record;
  const [all, toggle] = useAllMetrics();
  const name = useMetricName([record]);
  const metrics = new Set([...run.headlines.toReversed(), ...Object.keys(run.metrics)]);
  const rows = [...metrics]
    .filter((metric) => all || run.headlines.includes(metric) || isLeadingScore(metric))
    .map((metric) => [name(metric), figure(own(run.metrics, metric))]);
  return (
    <Sheet
      title={t("Scores")}
      tools={toggle}
      rows={rows}
      numbersFrom={1}
      empty={t("This run has no scores.")}
    />
  );
}

/** What the changes between two runs did to their scores. */
export function ScoreShifts({ records }: { records: [RunRecord, RunRecord] }) {
  const [all, toggle] = useAllMetrics();
  const name = useMetricName(records);
  const rows = shifts(records[0].run, records[1].run)
    .filter(({ leading }) => all || leading)
    .map((shift) => [
      name(shift.metric),
      ...figures([shift.before, shift.after]),
      <Change key="change" {...shift} />,
    ]);
  return (
    <Sheet
      title={t("What that did to the scores")}
      tools={toggle}
      headings={[t("Metric"), t("Before"), t("After"), t("Change")]}
      rows={rows}
      numbersFrom={1}
      empty={t("These runs have no scores.")}
    />
  );
}

function Change({ before, after, verdict }: Shift) {
  if (before === null || after === null) return "–";
  if (before === after) return t("none");
  const Glyph = verdict === "better" ? IconThumbUp : IconThumbDown;
  return (
    <span className={classes.change} data-verdict={verdict}>
      {after > before ? "+" : "−"}
      {figure(Math.abs(after - before))}
      {verdict && <Glyph size={14} title={verdict === "better" ? t("Better") : t("Worse")} />}
    </span>
  );
}

function useAllMetrics(): [boolean, ReactNode] {
  const [all, setAll] = useState(false);
  return [
    all,
    <Switch
      key="all"
      size="xs"
      mr={6}
      label={t("All metrics")}
      checked={all}
      onChange={() => setAll(!all)}
    />,
  ];
}

function useMetricName(records: RunRecord[]): (metric: string) => ReactNode {
  const catalog = useCatalog();
  const name = metricNamer(catalog);
  const nodes = Object.assign({}, ...records.map(({ document }) => asDocument(document).nodes));
  return (metric) => (
    <>
      <span className={classes.aside}>{nodeName({ nodes }, nodeOf(metric), catalog)}</span>{" "}
      {name(metric)}
    </>
  );
}

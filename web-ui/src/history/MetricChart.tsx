import { Select } from "@mantine/core";
import { lazy, Suspense, useMemo, useState } from "react";
import { Message } from "../app/Message";
import { useCatalog } from "../connection/server";
import { asDocument } from "../flow/document";
import { figure } from "../language/format";
import { t } from "../language/translate";
import { GRID } from "../results/charts/figure";
import { axisLook, type Drawing, frame, tooltipOf } from "../results/charts/look";
import { useRecord, useTrend } from "./api";
import classes from "./History.module.css";
import { metricNamer, nodeOf } from "./metrics";
import type { RunEntry, TrendPoint } from "./records";
import { nodeName, timeFormat } from "./wording";

const Plot = lazy(() => import("../results/charts/Plot"));

/** With more points than this, their dots would hide the line. */
const MAX_DOTS = 150;
const MAX_OPTIONS = 300;

interface Props {
  flow: string;
  /** The run whose flow gives the nodes their titles. */
  shown: RunEntry;
  /** Changes whenever the runs do. */
  version: string;
}

/** Any metric across the runs of a flow. */
export function MetricChart({ flow, shown, version }: Props) {
  const [chosen, setChosen] = useState<string | null>(null);
  const { data: trend, error } = useTrend(flow, chosen, version);
  const document = useRecord(shown).data?.document;
  const catalog = useCatalog();
  const options = useMemo(() => {
    const name = metricNamer(catalog);
    const titled = asDocument(document ?? {});
    return (trend?.metrics ?? []).map((value) => ({
      value,
      label: nodeOf(value)
        ? `${nodeName(titled, nodeOf(value), catalog)}: ${name(value)}`
        : t("Duration in seconds"),
    }));
  }, [trend, document, catalog]);
  const title = options.find(({ value }) => value === trend?.metric)?.label ?? "";
  const points = trend?.points;
  const drawing = useMemo(() => points && drawingOf(title, points), [title, points]);
  if (error) return <Message tone="failure">{error.message}</Message>;
  return (
    <>
      <Select
        label={t("Metric")}
        maw={460}
        searchable
        allowDeselect={false}
        limit={MAX_OPTIONS}
        maxDropdownHeight={360}
        nothingFoundMessage={t("No metric has that name")}
        data={options}
        value={chosen ?? trend?.metric ?? null}
        onChange={setChosen}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div className={classes.chart}>
        <Suspense>{drawing && <Plot view={drawing} tools={null} />}</Suspense>
      </div>
    </>
  );
}

/** Runs are evenly spaced, since those of one afternoon would otherwise share a spot. */
function drawingOf(title: string, points: TrendPoint[]): Drawing {
  const time = timeFormat();
  const timeAt = (index: number) => time(points[index]?.created ?? "");
  return {
    type: "Drawing",
    title,
    option: (look) => {
      const base = frame(look);
      const across = axisLook(look, t("Runs, from the earliest"));
      return {
        ...base,
        grid: GRID,
        xAxis: {
          ...across,
          type: "category",
          data: points.map((_, index) => index),
          splitLine: { show: false },
          axisLabel: {
            ...across.axisLabel,
            width: 170,
            formatter: (index) => timeAt(Number(index)),
          },
        },
        yAxis: { ...axisLook(look, ""), type: "value", scale: true },
        series: {
          type: "line",
          data: points.map(({ value }) => value),
          showSymbol: points.length <= MAX_DOTS,
          symbol: "circle",
          symbolSize: 7,
          sampling: "minmax",
        },
        tooltip: {
          ...base.tooltip,
          trigger: "axis",
          formatter: (hovered) => {
            const index = Number([hovered].flat()[0]?.name);
            return tooltipOf([{ text: timeAt(index) }, { text: figure(points[index]?.value) }]);
          },
        },
      };
    },
  };
}

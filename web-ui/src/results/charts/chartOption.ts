import type { EChartsOption, SeriesOption } from "echarts";
import type { Axis, Chart, Series } from "../../connection/protocol";
import { figure } from "../../language/format";
import { translated } from "../../language/translate";
import { axisLook, frame, type Look, tooltipOf } from "./look";

const MANY_POINTS = 1000;

export function chartOption({ x, y, series }: Chart, look: Look): EChartsOption {
  const base = frame(look);
  const hasBars = series.some(({ mark }) => mark === "bar");
  const sideways = y.categories.length > 0 && x.categories.length === 0;
  const byPoint = series.some(({ mark }) => mark === "dot");
  return {
    ...base,
    grid: {
      left: 12,
      right: 18,
      top: series.length > 1 ? 30 : 12,
      bottom: 8,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
    legend: {
      show: series.length > 1,
      type: "scroll",
      top: 0,
      itemWidth: 14,
      itemHeight: 8,
      icon: "roundRect",
      textStyle: { color: look.muted },
    },
    xAxis: axisOption(x, look, hasBars && sideways, true),
    yAxis: { ...axisOption(y, look, hasBars && !sideways, false), inverse: sideways },
    series: series.map((one) => seriesOption(one, x.categories.length + y.categories.length === 0)),
    tooltip: {
      ...base.tooltip,
      trigger: byPoint ? "item" : "axis",
      formatter: (hovered) => {
        const points = [hovered].flat().map(({ seriesName, color, value }) => ({
          seriesName,
          color,
          at: value as [number, number],
        }));
        const [along, across] = sideways ? ([1, 0] as const) : ([0, 1] as const);
        const [alongAxis, acrossAxis] = sideways ? [y, x] : [x, y];
        return tooltipOf([
          { text: `${translated(alongAxis.title)} ${reading(alongAxis, points[0]?.at[along])}` },
          ...points.map(({ seriesName, color, at }) => ({
            color,
            text: `${seriesName}: ${reading(acrossAxis, at[across])}`,
          })),
        ]);
      },
    },
  };
}

function reading(axis: Axis, position: number | undefined): string {
  return axis.categories[position ?? -1] ?? figure(position);
}

function axisOption(axis: Axis, look: Look, fromZero: boolean, tight: boolean) {
  const common = axisLook(look, translated(axis.title));
  if (axis.categories.length > 0)
    return { ...common, type: "category" as const, data: axis.categories };
  if (axis.logarithmic) return { ...common, type: "log" as const };
  return {
    ...common,
    type: "value" as const,
    scale: !fromZero,
    splitLine: { ...common.splitLine, show: !tight || fromZero },
  };
}

function seriesOption({ name, mark, x, y }: Series, barsTouch: boolean): SeriesOption {
  const common = {
    name: translated(name),
    data: x.map((position, index) => [position, y[index] ?? null]),
  };
  switch (mark) {
    case "line":
    case "guide":
    case "area":
      return { ...common, type: "line", showSymbol: x.length === 1, lineStyle: { width: 2 } };
    case "bar":
    case "stacked-bar":
      return {
        ...common,
        type: "bar",
        ...(barsTouch
          ? { barWidth: "94%", barGap: "-100%", itemStyle: { opacity: 0.65 } }
          : { barMaxWidth: 48 }),
      };
    case "dot":
      return {
        ...common,
        type: "scatter",
        symbolSize: x.length > MANY_POINTS ? 4 : 7,
        itemStyle: { opacity: 0.65 },
      };
  }
}

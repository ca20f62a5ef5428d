import type { ScatterSeriesOption } from "echarts";
import { number } from "echarts/core";
import type { Axis } from "../../connection/protocol";
import type { Span } from "../views/arrangement";
import type { Layer, Panel, Scene } from "./figure";
import { axisLook, type Look } from "./look";
import { axisName, isTime, isWhole, labelsOf, stretchOf } from "./positions";

/** Labels that are longer than this in all would collide, and are slanted. */
const UPRIGHT_LETTERS = 44;
/** Of a longer list, only some labels are shown. */
export const MAX_FULL_LIST = 40;

const TIME_LABELS = {
  year: "{yyyy}",
  month: "{yyyy}-{MM}",
  day: "{MM}-{dd}",
  hour: "{HH}:{mm}",
  minute: "{HH}:{mm}",
  second: "{HH}:{mm}:{ss}",
};

/** An axis with a band for each label. */
export function listAxis(labels: string[], name: string, look: Look, across: boolean) {
  const common = axisLook(look, name);
  return {
    ...common,
    type: "category" as const,
    data: labels,
    axisLabel: { ...common.axisLabel, ...fitting(labels, across) },
  };
}

/** Every label of a short list is shown, slanted and smaller where need be. */
function fitting(labels: string[], across: boolean) {
  const longest = Math.max(0, ...labels.map((label) => label.length));
  const slanted = across && longest > 2 && longest * labels.length > UPRIGHT_LETTERS;
  const crowded = labels.length > 20;
  return {
    ...(labels.length <= MAX_FULL_LIST && { interval: 0, hideOverlap: !slanted }),
    ...(slanted && { rotate: crowded ? 60 : 35, width: 104 }),
    ...(crowded && { fontSize: 10 }),
  };
}

/** An axis on which marks may stand anywhere, also around the positions of a list. */
export function freeAxis(axis: Axis, look: Look, across = false) {
  const common = axisLook(look, axisName(axis));
  // The four digits of a column's own numbers stay together, as those of a year must.
  const tick = (value: number) => tickOf(value, !axis.key || Math.abs(value) >= 1e4);
  const labelled = <T>(axisLabel: T) => ({
    ...common,
    axisLabel: { ...common.axisLabel, ...axisLabel },
  });
  if (axis.categories.length > 0) {
    const labels = labelsOf(axis);
    return {
      ...labelled({
        ...fitting(labels, across),
        customValues: labels.map((_, position) => position),
        formatter: (position: number) => labels[position] ?? "",
      }),
      type: "value" as const,
      min: -0.5,
      max: labels.length - 0.5,
      splitLine: { show: false },
    };
  }
  if (isTime(axis)) return { ...labelled({ formatter: TIME_LABELS }), type: "time" as const };
  if (axis.logarithmic) return { ...labelled({ formatter: tick }), type: "log" as const };
  return {
    ...labelled({ formatter: tick }),
    type: "value" as const,
    scale: true,
    ...(isWhole(axis) && { minInterval: 1 }),
  };
}

/** Ends and a step for an axis that holds a span, all of them round. */
export function roundEnds([low, high]: Span) {
  if (high <= low) return {};
  const interval = number.nice((high - low) / 5);
  return {
    interval,
    min: Math.floor(low / interval) * interval,
    max: Math.ceil(high / interval) * interval,
  };
}

/** An axis with further options, and further ones for its labels. */
export function amended<T extends { axisLabel: object }>(
  axis: T,
  options: object,
  labels: object = {},
): T {
  return { ...axis, ...options, axisLabel: { ...axis.axisLabel, ...labels } };
}

/** The ends of an axis that stops where the data does are seldom round. */
export const NO_END_LABELS = { showMinLabel: false, showMaxLabel: false };

function tickOf(value: number, useGrouping: boolean): string {
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-5))
    return Number(value.toPrecision(12)).toExponential();
  return value.toLocaleString("en", { useGrouping, maximumSignificantDigits: 12 });
}

/** An outline around what is picked in a panel. */
export function outline({ x, y }: Panel, { look, picks }: Scene, index = 0): Layer[] {
  const [across, up] = [stretchOf(x, picks), stretchOf(y, picks)];
  if (!across && !up) return [];
  const corner = (end: 0 | 1) => ({
    ...(across && { xAxis: across[end] }),
    ...(up && { yAxis: up[end] }),
  });
  const series: ScatterSeriesOption = {
    type: "scatter",
    xAxisIndex: index,
    yAxisIndex: index,
    data: [],
    markArea: {
      silent: true,
      itemStyle: {
        color: "#748ffc1c",
        borderColor: look.muted,
        borderWidth: 1,
        borderType: "dashed",
      },
      data: [[corner(0), corner(1)]],
    },
  };
  return [{ series }];
}

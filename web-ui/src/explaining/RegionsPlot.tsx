import type { CustomSeriesOption, EChartsOption, ScatterSeriesOption } from "echarts";
import { color } from "echarts/core";
import { type ReactNode, useMemo } from "react";
import type { Regions } from "../connection/protocol";
import { figure } from "../language/format";
import { t } from "../language/translate";
import { GRID } from "../results/charts/figure";
import {
  axisLook,
  type Drawing,
  frame,
  type Look,
  SERIES_COLORS,
  tooltipOf,
} from "../results/charts/look";
import Plot from "../results/charts/Plot";

/** From low numbers to high ones, rising in lightness so that it also reads without colour. */
const RAMP = ["#443983", "#31688e", "#21918c", "#5ec962", "#fde725"];
const NO_CLASS = "#868e96";

/** A model's answers over two columns, as a shaded map with real rows on top. */
export default function RegionsPlot({ regions, tools }: { regions: Regions; tools: ReactNode }) {
  const drawing = useMemo<Drawing>(
    () => ({ type: "Drawing", title: regions.title, option: (look) => optionOf(regions, look) }),
    [regions],
  );
  return <Plot view={drawing} tools={tools} />;
}

function optionOf(regions: Regions, look: Look): EChartsOption {
  const { xTitle, yTitle, classes } = regions;
  const base = frame(look);
  const axis = (title: string, centres: (number | null)[]) => {
    const [min, max] = edgesOf(centres);
    const common = axisLook(look, title);
    const axisLabel = { ...common.axisLabel, showMinLabel: false, showMaxLabel: false };
    return { ...common, type: "value" as const, min, max, axisLabel, splitLine: { show: false } };
  };
  const [min, max] = extentOf(regions.answers);
  const dots = dotsOf(regions, look);
  return {
    ...base,
    grid: { ...GRID, top: 30 },
    legend: {
      show: classes.length > 0,
      type: "scroll",
      top: 0,
      itemHeight: 9,
      itemWidth: 12,
      textStyle: { color: look.muted },
    },
    visualMap:
      classes.length > 0
        ? []
        : {
            min,
            max,
            seriesIndex: 1,
            dimension: 2,
            inRange: { color: RAMP },
            orient: "horizontal",
            left: "center",
            top: 0,
            itemWidth: 9,
            text: [figure(max), figure(min)],
            textStyle: { color: look.muted },
          },
    xAxis: axis(xTitle, regions.x),
    yAxis: axis(yTitle, regions.y),
    series: [mapOf(regions), ...dots],
    tooltip: {
      ...base.tooltip,
      trigger: "item",
      formatter: (hovered) => {
        const [x, y, actual] = [hovered].flat().flatMap(({ value }) => value as number[]);
        const label = classes.length > 0 ? classes[actual ?? -1] : figure(actual);
        return tooltipOf([
          { text: `${xTitle}: ${figure(x)}` },
          { text: `${yTitle}: ${figure(y)}` },
          { text: t("Actual: {value}", { value: label ?? "–" }) },
        ]);
      },
    },
  };
}

/** One picture with a pixel for each cell, stretched between the axes' ends. */
function mapOf(regions: Regions): CustomSeriesOption {
  const image = paint(regions);
  const [left, right] = edgesOf(regions.x);
  const [bottom, top] = edgesOf(regions.y);
  return {
    type: "custom",
    silent: true,
    clip: true,
    z: 1,
    data: [[left, top]],
    renderItem: (_, { coord }) => {
      const [x = 0, y = 0] = coord([left, top]);
      const [endX = 0, endY = 0] = coord([right, bottom]);
      return { type: "image", style: { image, x, y, width: endX - x, height: endY - y } };
    },
  };
}

/** A class's colour fades as its probability falls to that of a blind guess. */
function paint({ x, y, classes, answers, confidences }: Regions): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: x.length,
    height: y.length,
  });
  const brush = canvas.getContext("2d");
  const [min, max] = extentOf(answers);
  const guess = 1 / classes.length;
  for (const [cell, answer] of answers.entries()) {
    if (!brush || answer === null) continue;
    if (classes.length > 0) {
      brush.fillStyle = colorOf(answer);
      brush.globalAlpha =
        0.06 + (0.4 * Math.max(0, (confidences[cell] ?? 0) - guess)) / (1 - guess);
    } else {
      brush.fillStyle = color.lerp((answer - min) / (max - min || 1), RAMP);
      brush.globalAlpha = 0.8;
    }
    brush.fillRect(cell % x.length, y.length - 1 - Math.floor(cell / x.length), 1, 1);
  }
  return canvas;
}

function dotsOf({ rows, classes }: Regions, look: Look): ScatterSeriesOption[] {
  const points = rows.x.map((x, row) => [x, rows.y[row] ?? null, rows.actual[row] ?? null]);
  const dots = (name: string, fill: string, data: (number | null)[][]): ScatterSeriesOption => ({
    type: "scatter",
    name,
    data,
    symbolSize: points.length > 300 ? 5 : 8,
    itemStyle: { color: fill, opacity: 1, borderColor: look.surface, borderWidth: 0.7 },
  });
  if (classes.length === 0) return [dots("", NO_CLASS, points)];
  const of = (actual: number | null) => points.filter((point) => point[2] === actual);
  return [
    ...classes.map((name, index) => dots(name, colorOf(index), of(index))),
    dots("", NO_CLASS, of(null)),
  ];
}

const colorOf = (index: number) => SERIES_COLORS[index % SERIES_COLORS.length] ?? NO_CLASS;

function edgesOf(centres: (number | null)[]): [number, number] {
  const [first, last] = extentOf(centres);
  const half = (last - first) / (centres.length - 1) / 2;
  return [first - half, last + half];
}

function extentOf(values: (number | null)[]): [number, number] {
  const known = values.filter((value) => value !== null);
  return [Math.min(...known), Math.max(...known)];
}

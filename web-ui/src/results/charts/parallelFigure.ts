import type { EChartsOption } from "echarts";
import type { Parallel } from "../../connection/protocol";
import { freeAxis } from "./axes";
import { groupsIn } from "./cloud";
import { type Figure, figureOf, type Layer, type Scene } from "./figure";
import { captions, footOf } from "./legend";
import { plotted, readingLine } from "./positions";

const MARGIN = 62;

/** The look of what is selected along an axis. */
export const STRETCH = { width: 18, color: "#748ffc55", borderColor: "#748ffc", opacity: 1 };

export function parallelFigure(
  { cloud }: Parallel,
  { look }: Scene,
  [width]: [number, number],
): Figure {
  const { axes, color, sample, subject } = cloud;
  const groups = groupsIn(cloud, []);
  const opacity = groups.reduce((sum, { rows }) => sum + rows, 0) > 400 ? 0.25 : 0.45;
  const layers = groups.map<Layer>(({ entry, positions, rows }) => ({
    series: {
      type: "parallel",
      name: entry.id,
      progressive: 0,
      realtime: false,
      lineStyle: { color: entry.color, width: 1, opacity },
      emphasis: { lineStyle: { width: 2.5, opacity: 1 } },
      activeOpacity: 0.75,
      inactiveOpacity: 0.04,
      data: Array.from({ length: rows }, (_, row) =>
        axes.map((axis, index) => plotted(axis, positions[index]?.[row])),
      ),
    },
    describe: (row) => [
      ...(color ? [{ text: entry.label, color: entry.color }] : []),
      ...axes.map((axis, index) => readingLine(axis, positions[index]?.[row])),
    ],
  }));
  const spacing = (width - 2 * MARGIN) / (axes.length - 1);
  // Where the axes stand close, their names take turns on two lines.
  const staggered = spacing < 100;
  const parallelAxis = axes.map((axis, dim) => {
    const option = freeAxis(axis, look);
    return {
      ...option,
      dim,
      realtime: false,
      splitNumber: staggered ? 2 : 5,
      nameLocation: "end",
      nameGap: staggered && dim % 2 === 1 ? 26 : 12,
      nameTruncate: { maxWidth: Math.min(2 * MARGIN, (staggered ? 2 : 1) * spacing) - 6 },
      nameTextStyle: { color: look.text, fontSize: 11 },
      axisLine: { show: true, lineStyle: { color: look.muted } },
      splitLine: { show: false },
      axisLabel: {
        ...option.axisLabel,
        color: look.text,
        fontSize: staggered ? 10 : 11,
        margin: 4,
        textBorderColor: look.surface,
        textBorderWidth: 3,
      },
      areaSelectStyle: STRETCH,
    };
  }) as EChartsOption["parallelAxis"];
  const around = captions(
    color ? groups.map(({ entry }) => entry) : [],
    color,
    sample,
    look,
    width,
  );
  return figureOf(
    look,
    {
      ...around.option,
      parallel: {
        left: MARGIN,
        right: MARGIN,
        top: (around.height || 4) + (staggered ? 40 : 26),
        bottom: footOf(sample) + 8,
      },
      parallelAxis,
    },
    { layers, subject, color, parallel: axes },
  );
}

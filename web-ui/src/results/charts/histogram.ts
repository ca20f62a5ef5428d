import type { CustomSeriesOption, CustomSeriesRenderItemAPI } from "echarts";
import type { Axis, Bins, Series } from "../../connection/protocol";
import { figure } from "../../language/format";
import { FADED, type Layer, type Scene } from "./figure";
import type { Entry } from "./legend";
import { named, plotted, rangeReading, within } from "./positions";

export interface Heights {
  series: Series;
  entry: Entry;
}

/** Bars between the edges of their ranges, and over each range one target of full height. */
export function histogramLayers(
  x: Axis,
  bins: Bins,
  groups: Heights[],
  { look, picks }: Scene,
  panel = 0,
): Layer[] {
  const ranges = bins.edges
    .slice(1)
    .map((end, range) => [plotted(x, bins.edges[range]), plotted(x, end)]);
  const isSelected = within(x, picks);
  const isOpen = (range: number) =>
    (range === 0 && bins.openBelow) || (range === ranges.length - 1 && bins.openAbove);
  const common: CustomSeriesOption = {
    type: "custom",
    xAxisIndex: panel,
    yAxisIndex: panel,
    clip: true,
    encode: { x: [0, 1], y: 2 },
  };
  const bars = groups.map<Layer>(({ series, entry }) => ({
    series: {
      ...common,
      name: entry.id,
      silent: true,
      itemStyle: { color: entry.color },
      data: ranges.map((ends, range) => [...ends, series.y[range] ?? 0]),
      renderItem: ({ dataIndex: range }, api) => ({
        type: "rect",
        shape: barOf(api),
        style: {
          fill: entry.color,
          opacity: !isSelected(bins.edges[range]) ? FADED : groups.length > 1 ? 0.5 : 0.72,
          ...(isOpen(range) && { stroke: look.text, lineWidth: 1, lineDash: [3, 2] }),
        },
      }),
    },
  }));
  const targets: Layer = {
    series: {
      ...common,
      z: 5,
      data: ranges.map((ends) => [...ends, 0]),
      renderItem: ({ dataIndex: range, coordSys }, api) => {
        const { y, height } = coordSys as unknown as { y: number; height: number };
        return {
          type: "rect",
          shape: { ...barOf(api), y, height },
          style: { fill: "transparent" },
          emphasis: { style: { fill: "#868e9626" } },
          ...(isOpen(range) && {
            textConfig: { position: range === 0 ? "insideTopLeft" : "insideTopRight", distance: 2 },
            textContent: {
              type: "text",
              style: {
                text: rangeReading(x, bins, range),
                fill: look.muted,
                fontSize: 11,
                fontFamily: look.font,
              },
            },
          }),
        };
      },
    },
    describe: (range) => [
      named(x, rangeReading(x, bins, range)),
      ...groups.map(({ series, entry }) => ({
        color: entry.color,
        text: `${entry.label}: ${figure(series.y[range])}`,
      })),
    ],
    pick: (range) => [{ key: bins, positions: [range] }],
  };
  return [...bars, targets];
}

/** A bar of a few rows among a million is still given a height that can be seen. */
function barOf(api: CustomSeriesRenderItemAPI) {
  const [left = 0, top = 0] = api.coord([api.value(0), api.value(2)]);
  const [right = 0, bottom = 0] = api.coord([api.value(1), 0]);
  const height = Number(api.value(2)) > 0 ? Math.max(1.5, bottom - top) : 0;
  const gap = right - left > 4 ? 1 : 0;
  return { x: left + gap / 2, y: bottom - height, width: right - left - gap, height };
}

import type { ScatterSeriesOption } from "echarts";
import type { Axis } from "../../connection/protocol";
import type { Layer } from "./figure";
import type { Entry } from "./legend";
import { CATEGORY_REACH, type Position, pickAt, plotted, readingLine } from "./positions";

/** Beyond this many, dots are drawn in one stroke, which is far quicker. */
const MANY = 3000;

export interface Dots {
  entry: Entry;
  x: Axis;
  y: Axis;
  xs: Position[];
  ys: Position[];
  /** Those of the whole figure, which decide how large each can be. */
  total: number;
  isSelected(row: number): boolean;
  panel?: number;
}

/** The dots outside the selection, and above them those inside. */
export function dotLayers(dots: Dots): Layer[] {
  const rows = [...dots.xs.keys()].filter((row) => dots.xs[row] !== null && dots.ys[row] !== null);
  return [
    layerOf(
      dots,
      rows.filter((row) => !dots.isSelected(row)),
      true,
    ),
    layerOf(dots, rows.filter(dots.isSelected), false),
  ].filter(({ series }, selected) => selected || (series.data as unknown[]).length > 0);
}

function layerOf(
  { entry, x, y, xs, ys, total, panel = 0 }: Dots,
  rows: number[],
  faded: boolean,
): Layer {
  const many = total > MANY;
  const series: ScatterSeriesOption = {
    type: "scatter",
    name: entry.id,
    xAxisIndex: panel,
    yAxisIndex: panel,
    z: faded ? 2 : 3,
    // ECharts cannot draw a stroke of no dots.
    large: many && rows.length > 0,
    largeThreshold: 0,
    progressive: 0,
    symbolSize: many ? 3.5 : total > 1000 ? 4.5 : total > 12 ? 7 : 10,
    itemStyle: { color: entry.color, opacity: faded ? 0.12 : many ? 0.55 : 0.7 },
    data: rows.map((row) => [place(x, xs, row, 0.618034), place(y, ys, row, 0.754878)]),
  };
  return {
    series,
    describe: (item) => [
      ...(entry.label ? [{ text: entry.label, color: entry.color }] : []),
      readingLine(x, xs[rows[item] ?? -1]),
      readingLine(y, ys[rows[item] ?? -1]),
    ],
    pick: (item) => [...pickAt(x, xs[rows[item] ?? -1]), ...pickAt(y, ys[rows[item] ?? -1])],
  };
}

/** Rows of a category are spread over its band, each always to the same place. */
function place(axis: Axis, positions: Position[], row: number, turn: number): number {
  const areRows = axis.categories.length > 0 && axis.key !== null;
  const spread = areRows ? (2 * ((row * turn) % 1) - 1) * CATEGORY_REACH : 0;
  return plotted(axis, positions[row]) + spread;
}

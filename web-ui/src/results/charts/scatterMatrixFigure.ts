import type { Axis, ScatterMatrix } from "../../connection/protocol";
import { amended, freeAxis, NO_END_LABELS, outline } from "./axes";
import { type Group, groupsIn } from "./cloud";
import { dotLayers } from "./dots";
import { type Figure, figureOf, type Layer, type Scene } from "./figure";
import { histogramLayers } from "./histogram";
import { captions, footOf } from "./legend";
import type { Look } from "./look";
import { binsOf, plotted } from "./positions";

const GAP = 8;
const LEFT = 70;
const RIGHT = 14;
const BELOW = 38;

/** The lower half only, since the upper one would repeat it. */
export function scatterMatrixFigure(
  { cloud, histograms }: ScatterMatrix,
  scene: Scene,
  [width, height]: [number, number],
): Figure {
  const { axes, color, sample, subject } = cloud;
  const { look } = scene;
  const groups = groupsIn(cloud, scene.picks);
  const cells = axes.flatMap((y, row) =>
    axes.slice(0, row + 1).map((x, column) => ({ x, y, row, column })),
  );
  const total = groups.reduce((sum, { rows }) => sum + rows, 0) * (cells.length - axes.length);
  const layers = cells.flatMap<Layer>(({ x, y, row, column }, panel) => {
    if (row !== column) {
      const dots = groups.flatMap(({ entry, positions, isSelected }) =>
        dotLayers({
          entry,
          x,
          y,
          xs: positions[column] ?? [],
          ys: positions[row] ?? [],
          total,
          isSelected,
          panel,
        }),
      );
      return [...dots, ...outline({ x, y }, scene, panel)];
    }
    const chart = histograms[row];
    const bins = chart && binsOf(chart.x);
    if (!bins) return [];
    const heights = groups.flatMap(({ entry }, group) => {
      const series = chart.series[group];
      return series ? [{ entry, series }] : [];
    });
    // The bars count all rows, and are selected by dragging like the dots.
    const bars = histogramLayers(chart.x, bins, heights, scene, panel).map(
      ({ pick, ...layer }) => layer,
    );
    return [...bars, ...outline({ x, y: null }, scene, panel)];
  });

  const around = captions(
    color ? groups.map(({ entry }) => entry) : [],
    color,
    sample,
    look,
    width,
  );
  const top = around.height || 8;
  const across = (width - LEFT - RIGHT + GAP) / axes.length;
  const down = (height - top - BELOW - footOf(sample) + GAP) / axes.length;
  const scales = axes.map((axis, index) => scaleOf(axis, index, groups, look));
  const axisOf = (
    index: number,
    gridIndex: number,
    outer: boolean,
    room: number,
    nameGap: number,
  ) => {
    const scale = scales[index];
    if (!scale) return {};
    const name = outer ? scale.name : "";
    return amended(
      scale,
      { gridIndex, name, nameGap, nameTruncate: { maxWidth: room } },
      { show: outer },
    );
  };
  return figureOf(
    look,
    {
      ...around.option,
      grid: cells.map(({ row, column }) => ({
        show: true,
        borderColor: look.line,
        outerBoundsMode: "none",
        left: LEFT + column * across,
        top: top + row * down,
        width: across - GAP,
        height: down - GAP,
      })),
      xAxis: cells.map(({ row, column }, panel) =>
        axisOf(column, panel, row === axes.length - 1, across - GAP, 24),
      ),
      yAxis: cells.map(({ row, column }, panel) =>
        row === column
          ? { type: "value", gridIndex: panel, show: false }
          : axisOf(row, panel, column === 0, down, 50),
      ),
    },
    {
      layers,
      subject,
      color,
      panels: cells.map(({ x, y, row, column }) => ({ x, y: row === column ? null : y })),
    },
  );
}

/** A column has the same ends in every panel. */
function scaleOf(axis: Axis, index: number, groups: Group[], look: Look) {
  const places = groups.flatMap(({ positions }) =>
    (positions[index] ?? []).flatMap((position) =>
      position === null ? [] : plotted(axis, position),
    ),
  );
  const [min, max] = places.length > 0 ? [Math.min(...places), Math.max(...places)] : [0, 0];
  const margin = (max - min) * 0.06 || 1;
  const option = freeAxis(axis, look);
  return amended(
    option,
    {
      min: min - margin,
      max: max + margin,
      splitNumber: 3,
      splitLine: { show: false },
      axisLine: { show: false },
      nameTextStyle: { ...option.nameTextStyle, fontSize: 11 },
    },
    { fontSize: 10, margin: 5, ...NO_END_LABELS },
  );
}

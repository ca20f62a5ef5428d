import type { Box, Boxes } from "../../connection/protocol";
import { figure, rowCount } from "../../language/format";
import { t } from "../../language/translate";
import { freeAxis, listAxis, outline } from "./axes";
import { FADED, type Figure, figureOf, GRID, type Layer, type Scene } from "./figure";
import { colorAt } from "./legend";
import { axisName, labelsOf, pickAt, readingLine, within } from "./positions";

export function boxesFigure({ x, y, boxes, subject }: Boxes, scene: Scene): Figure {
  const { look, picks } = scene;
  const color = colorAt(0);
  const [inGroup, inRange] = [within(x, picks), within(y, picks)];
  const heading = (group: number) => (x.key ? [readingLine(x, group)] : []);
  const bodies: Layer = {
    series: {
      type: "boxplot",
      boxWidth: [6, 64],
      data: boxes.map((box, group) => ({
        value: [box.low, box.lowerQuartile, box.median, box.upperQuartile, box.high].map(
          (value) => value ?? Number.NaN,
        ),
        itemStyle: {
          color: `${color}38`,
          borderColor: color,
          borderWidth: 1.5,
          opacity: inGroup(group) ? 1 : 2 * FADED,
        },
      })),
    },
    describe: (group) => [...heading(group), ...factsOf(boxes[group]).map((text) => ({ text }))],
    pick: (group) => pickAt(x, group),
  };
  const points = boxes.flatMap(({ outliers }, group) =>
    outliers.map((value) => ({ group, value })),
  );
  const outliers: Layer = {
    series: {
      type: "scatter",
      symbolSize: 6,
      data: points.map(({ group, value }) => ({
        value: [group, value ?? Number.NaN],
        itemStyle: { color, opacity: inGroup(group) && inRange(value) ? 0.6 : FADED },
      })),
    },
    describe: (item) => [...heading(points[item]?.group ?? 0), readingLine(y, points[item]?.value)],
    pick: (item) => [...pickAt(x, points[item]?.group), ...pickAt(y, points[item]?.value)],
  };
  return figureOf(
    look,
    { grid: GRID, xAxis: listAxis(labelsOf(x), axisName(x), look, true), yAxis: freeAxis(y, look) },
    { layers: [bodies, outliers, ...outline({ x: null, y }, scene)], subject, panels: [{ x, y }] },
  );
}

function factsOf(box: Box | undefined): string[] {
  if (!box) return [];
  const between = (low: number | null, high: number | null) => ({
    low: figure(low),
    high: figure(high),
  });
  return [
    rowCount(box.rows),
    t("Median: {value}", { value: figure(box.median) }),
    t("Middle half: {low} to {high}", between(box.lowerQuartile, box.upperQuartile)),
    t("Whiskers: {low} to {high}", between(box.low, box.high)),
    t("Outliers: {count}", { count: box.outlierCount }),
  ];
}

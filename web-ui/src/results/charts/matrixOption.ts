import type { EChartsOption } from "echarts";
import type { Matrix } from "../../connection/protocol";
import { figure } from "../../language/format";
import { translated } from "../../language/translate";
import { axisLook, frame, type Look, tooltipOf } from "./look";

/** Beyond this many rows or columns, figures no longer fit in the cells. */
const MAX_LABELLED = 12;

export function matrixOption(matrix: Matrix, look: Look): EChartsOption {
  const { rowLabels, columnLabels } = matrix;
  const base = frame(look);
  const cells = matrix.cells.flatMap((row, y) =>
    row.flatMap((value, x) => (value === null ? [] : [{ x, y, value }])),
  );
  const extreme = cells.reduce((largest, { value }) => Math.max(largest, Math.abs(value)), 0) || 1;
  const signed = cells.some(({ value }) => value < 0);
  const labelled = Math.max(rowLabels.length, columnLabels.length) <= MAX_LABELLED;
  const neutral = look.dark ? "#262a36" : "#f1f4fd";
  const cellText = (value: number) =>
    Number.isInteger(value)
      ? figure(value)
      : Math.abs(value) < 10
        ? value.toFixed(2)
        : figure(value);
  const axis = (title: string, data: string[]) => ({
    ...axisLook(look, translated(title)),
    type: "category" as const,
    data,
    axisLine: { show: false },
  });
  return {
    ...base,
    grid: {
      left: 12,
      right: labelled ? 14 : 64,
      top: 4,
      bottom: 8,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
    xAxis: axis(matrix.columnTitle, columnLabels),
    yAxis: { ...axis(matrix.rowTitle, rowLabels), inverse: true },
    visualMap: {
      show: !labelled,
      right: 4,
      top: "middle",
      itemWidth: 10,
      hoverLink: false,
      text: [cellText(extreme), signed ? cellText(-extreme) : "0"],
      textStyle: { color: look.muted, fontSize: 11 },
      min: signed ? -extreme : 0,
      max: extreme,
      inRange: { color: [...(signed ? ["#d9480f"] : []), neutral, "#3b5bdb"] },
    },
    series: {
      type: "heatmap",
      progressive: 0,
      itemStyle: labelled ? { borderColor: look.surface, borderWidth: 2, borderRadius: 4 } : {},
      label: {
        show: labelled,
        fontSize: columnLabels.length > 7 ? 10 : 12,
        formatter: ({ dataIndex }) => cellText(cells[dataIndex]?.value ?? 0),
      },
      data: cells.map(({ x, y, value }) => ({
        value: [x, y, value],
        label: { color: Math.abs(value) > 0.62 * extreme ? "#fff" : look.text },
      })),
    },
    tooltip: {
      ...base.tooltip,
      formatter: (hovered) => {
        const cell = cells[[hovered].flat()[0]?.dataIndex ?? 0];
        const line = (title: string, label = "") => ({
          text: title ? `${translated(title)}: ${label}` : label,
        });
        return tooltipOf(
          cell
            ? [
                line(matrix.rowTitle, rowLabels[cell.y]),
                line(matrix.columnTitle, columnLabels[cell.x]),
                { text: figure(cell.value) },
              ]
            : [],
        );
      },
    },
  };
}

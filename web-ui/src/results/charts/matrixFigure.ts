import type { Key, Matrix } from "../../connection/protocol";
import { figure } from "../../language/format";
import { translated } from "../../language/translate";
import { listAxis } from "./axes";
import { type Figure, figureOf, GRID, type Layer, type Scene } from "./figure";

/** Beyond this many rows or columns, figures no longer fit in the cells. */
const MAX_LABELLED = 12;

export function matrixFigure(matrix: Matrix, { look, picks }: Scene): Figure {
  const { rowLabels, columnLabels, rowKey, columnKey, subject } = matrix;
  const cells = matrix.cells.flatMap((row, y) =>
    row.flatMap((value, x) => (value === null ? [] : [{ x, y, value }])),
  );
  const largest = cells.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0);
  const extreme = (!matrix.signed && largest) || 1;
  const signed = matrix.signed || cells.some(({ value }) => value < 0);
  const labelled = Math.max(rowLabels.length, columnLabels.length) <= MAX_LABELLED;
  const neutral = look.dark ? "#262a36" : "#f1f4fd";
  const cellText = (value: number) =>
    matrix.signed || (!Number.isInteger(value) && Math.abs(value) < 10)
      ? value.toFixed(2)
      : figure(value);
  const axis = (title: string, labels: string[], across: boolean) => ({
    ...listAxis(labels, translated(title), look, across),
    axisLine: { show: false },
  });
  const isPicked = (key: Key | null, position: number) =>
    picks.some((pick) => pick.key === key && pick.positions.includes(position));
  const line = (title: string, label = "") => ({
    text: title ? `${translated(title)}: ${label}` : label,
  });
  const layer: Layer = {
    series: {
      type: "heatmap",
      progressive: 0,
      cursor: rowKey ? "pointer" : "default",
      itemStyle: labelled ? { borderColor: look.surface, borderWidth: 2, borderRadius: 4 } : {},
      label: {
        show: labelled,
        fontSize: columnLabels.length > 7 ? 10 : 12,
        formatter: ({ dataIndex }) => cellText(cells[dataIndex]?.value ?? 0),
      },
      data: cells.map(({ x, y, value }) => {
        const faded = picks.length > 0 && !(isPicked(rowKey, y) && isPicked(columnKey, x));
        const picked = picks.length > 0 && !faded;
        return {
          value: [x, y, value],
          label: {
            color: Math.abs(value) > 0.72 * extreme && !faded ? "#fff" : look.text,
            opacity: faded ? 0.55 : 1,
          },
          itemStyle: faded
            ? { opacity: 0.3 }
            : picked
              ? { borderColor: look.text, borderWidth: 2 }
              : {},
        };
      }),
    },
    describe: (item) => {
      const { x = 0, y = 0, value } = cells[item] ?? {};
      return [
        { text: figure(value) },
        line(matrix.rowTitle, rowLabels[y]),
        line(matrix.columnTitle, columnLabels[x]),
      ];
    },
    pick: (item) => {
      const cell = cells[item];
      return cell && rowKey && columnKey
        ? [
            { key: rowKey, positions: [cell.y] },
            { key: columnKey, positions: [cell.x] },
          ]
        : [];
    },
  };
  return figureOf(
    look,
    {
      grid: { ...GRID, right: labelled ? 14 : 64, top: 4 },
      xAxis: axis(matrix.columnTitle, columnLabels, true),
      yAxis: { ...axis(matrix.rowTitle, rowLabels, false), inverse: true },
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
    },
    { layers: [layer], subject },
  );
}

import type { Key, Matrix } from "../../connection/protocol";
import { figure } from "../../language/format";
import { translated } from "../../language/translate";
import { listAxis } from "./axes";
import { type Figure, figureOf, GRID, type Layer, type Scene } from "./figure";
import { isOthers } from "./positions";

/** Beyond this many rows or columns, figures no longer fit in the cells. */
const MAX_LABELLED = 12;

/** Beyond this many cells, the zeros are one background, and the rest is drawn over several frames. */
const MANY_CELLS = 4000;

interface Cell {
  x: number;
  y: number;
  value: number;
}

export function matrixFigure(matrix: Matrix, scene: Scene): Figure {
  const { look } = scene;
  const sparse = isSparse(matrix);
  const cells = matrix.cells.flatMap((row, y) =>
    row.flatMap((value, x) => (value === null || (sparse && value === 0) ? [] : [{ x, y, value }])),
  );
  const extreme = matrix.signed ? 1 : largestOf(cells, matrix);
  const signed = matrix.signed || cells.some(({ value }) => value < 0);
  const labelled = isLabelled(matrix);
  const neutral = look.dark ? "#262a36" : "#f1f4fd";
  const axis = (title: string, labels: string[], across: boolean) => ({
    ...listAxis(labels, translated(title), look, across),
    axisLine: { show: false },
  });
  return figureOf(
    look,
    {
      grid: {
        ...GRID,
        right: labelled ? 14 : 64,
        top: 4,
        ...(sparse && { show: true, backgroundColor: neutral, borderWidth: 0 }),
      },
      xAxis: axis(matrix.columnTitle, matrix.columnLabels, true),
      yAxis: { ...axis(matrix.rowTitle, matrix.rowLabels, false), inverse: true },
      visualMap: {
        show: !labelled,
        right: 4,
        top: "middle",
        itemWidth: 10,
        hoverLink: false,
        text: [textOf(matrix, extreme), signed ? textOf(matrix, -extreme) : "0"],
        textStyle: { color: look.muted, fontSize: 11 },
        min: signed ? -extreme : 0,
        max: extreme,
        inRange: { color: [...(signed ? ["#d9480f"] : []), neutral, "#3b5bdb"] },
      },
    },
    { layers: [layerOf(matrix, cells, extreme, scene)], subject: matrix.subject },
  );
}

function layerOf(matrix: Matrix, cells: Cell[], extreme: number, { look, picks }: Scene): Layer {
  const { rowLabels, columnLabels, rowKey, columnKey } = matrix;
  const labelled = isLabelled(matrix);
  const isPicked = (key: Key | null, position: number) =>
    picks.some((pick) => pick.key === key && pick.positions.includes(position));
  const itemOf = ({ x, y, value }: Cell) => {
    const picked = isPicked(rowKey, y) && isPicked(columnKey, x);
    const faded = picks.length > 0 && !picked;
    const color = Math.abs(value) > 0.72 * extreme && !faded ? "#fff" : look.text;
    return {
      value: [x, y, value],
      ...(labelled && { label: { color, opacity: faded ? 0.55 : 1 } }),
      ...(faded && { itemStyle: { opacity: 0.3 } }),
      ...(picked && { itemStyle: { borderColor: look.text, borderWidth: 2 } }),
    };
  };
  const line = (title: string, label = "") => ({
    text: title ? `${translated(title)}: ${label}` : label,
  });
  return {
    series: {
      type: "heatmap",
      progressive: MANY_CELLS,
      progressiveThreshold: MANY_CELLS,
      cursor: rowKey ? "pointer" : "default",
      itemStyle: labelled ? { borderColor: look.surface, borderWidth: 2, borderRadius: 4 } : {},
      label: {
        show: labelled,
        fontSize: columnLabels.length > 7 ? 10 : 12,
        formatter: ({ dataIndex }) => textOf(matrix, cells[dataIndex]?.value ?? 0),
      },
      data: cells.map(itemOf),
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
}

/** Many values that share a row or a column would make all the single ones look empty. */
function largestOf(cells: Cell[], { rowKey, columnKey }: Matrix): number {
  return (
    cells
      .filter(({ x, y }) => !isOthers(rowKey, y) && !isOthers(columnKey, x))
      .reduce((most, { value }) => Math.max(most, Math.abs(value)), 0) || 1
  );
}

function isLabelled({ rowLabels, columnLabels }: Matrix): boolean {
  return Math.max(rowLabels.length, columnLabels.length) <= MAX_LABELLED;
}

/** A gap must not look like a zero. */
function isSparse({ rowLabels, columnLabels, cells }: Matrix): boolean {
  return (
    rowLabels.length * columnLabels.length > MANY_CELLS && !cells.some((row) => row.includes(null))
  );
}

function textOf({ signed }: Matrix, value: number): string {
  const isFraction = signed || (!Number.isInteger(value) && Math.abs(value) < 10);
  return isFraction ? value.toFixed(2) : figure(value);
}

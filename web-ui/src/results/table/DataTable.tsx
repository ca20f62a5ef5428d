// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot leave out rows and columns.
// biome-ignore-all lint/a11y/useFocusableInteractive: rows and cells are only read.

import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, useEffect, useRef, useState } from "react";
import { Message } from "../../app/Message";
import type { ColumnInfo, Order } from "../../connection/protocol";
import { shortNumber } from "../../language/format";
import { t } from "../../language/translate";
import { type Range, type TableSource, useCells, useProfiles } from "./blocks";
import { ColumnHeader } from "./ColumnHeader";
import classes from "./DataTable.module.css";
import { HEADER_HEIGHT, ROW_HEIGHT, useRowWindow } from "./rowWindow";

function widthOf(column: ColumnInfo | undefined): number {
  const least = column?.type === "timestamp" ? 164 : column?.type === "text" ? 140 : 116;
  return Math.min(220, Math.max(least, 58 + 7.2 * (column?.name.length ?? 0)));
}

interface Props {
  table: TableSource;
  /** The place of a column to scroll to. */
  reveal?: number;
}

/** A table of any size. The server sorts it, and sends the cells that are in sight. */
export function DataTable({ table, reveal }: Props) {
  const { info } = table;
  const scroller = useRef<HTMLDivElement>(null);
  const [order, setOrder] = useState<Order | null>(null);
  const gutter = 24 + 7.5 * String(info.rows).length;
  const rows = useRowWindow(scroller, info.rows);
  const columns = useVirtualizer({
    horizontal: true,
    count: info.columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => widthOf(info.columns[index]),
    paddingStart: gutter,
    overscan: 2,
  });
  useEffect(() => {
    if (reveal !== undefined) columns.scrollToIndex(reveal, { align: "start" });
  }, [columns, reveal]);
  const shown = columns.getVirtualItems().flatMap(({ index, start, size }) => {
    const column = info.columns[index];
    return column ? [{ index, column, style: { left: start, width: size } }] : [];
  });
  const columnRange: Range = [shown[0]?.index ?? 0, shown.at(-1)?.index ?? -1];
  const cells = useCells(table, [rows.first, rows.first + rows.count - 1], columnRange, order);
  const profiles = useProfiles(table, columnRange);
  const sort = (changed: Order | null) => {
    setOrder(changed);
    scroller.current?.scrollTo({ top: 0 });
  };

  return (
    <>
      {cells.error && <Message tone="failure">{cells.error.message}</Message>}

      <div
        ref={scroller}
        className={classes.scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        role="table"
        aria-label={t("Table")}
        aria-rowcount={info.rows + 1}
        aria-colcount={info.columns.length}
      >
        <div style={{ width: columns.getTotalSize(), minWidth: "100%", height: rows.scrollHeight }}>
          <div className={classes.window} style={{ height: rows.height }}>
            <div
              role="row"
              aria-rowindex={1}
              className={classes.header}
              style={{ height: HEADER_HEIGHT }}
            >
              <div className={classes.gutter} style={{ width: gutter }} />
              {shown.map(({ index, column, style }) => (
                <div
                  key={index}
                  role="columnheader"
                  aria-colindex={index + 1}
                  aria-sort={directionOf(column, order)}
                  className={classes.cell}
                  style={style}
                >
                  <ColumnHeader
                    table={table}
                    column={column}
                    missing={info.missing[index] ?? 0}
                    profile={profiles.get(column.name)}
                    order={order}
                    onSort={sort}
                  />
                </div>
              ))}
            </div>
            {Array.from({ length: rows.count }, (_, place) => rows.first + place).map(
              (row, place) => (
                <Row
                  key={row}
                  row={row}
                  top={HEADER_HEIGHT + place * ROW_HEIGHT - rows.offset}
                  gutter={gutter}
                  columns={shown}
                  cells={cells}
                />
              ),
            )}
          </div>
        </div>
      </div>
    </>
  );
}

function directionOf({ name }: ColumnInfo, order: Order | null) {
  if (order?.column !== name) return undefined;
  return order.descending ? "descending" : "ascending";
}

interface RowProps {
  row: number;
  top: number;
  gutter: number;
  columns: { index: number; column: ColumnInfo; style: CSSProperties }[];
  cells: ReturnType<typeof useCells>;
}

function Row({ row, top, gutter, columns, cells }: RowProps) {
  const number = cells.rowNumber(row);
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      className={classes.row}
      style={{ top, height: ROW_HEIGHT }}
    >
      <div role="rowheader" className={classes.gutter} style={{ width: gutter }}>
        {number === undefined ? "" : number + 1}
      </div>
      {columns.map(({ index, column: { type }, style }) => {
        const text = cells.cell(row, index);
        return (
          <div
            key={index}
            role="cell"
            className={classes.cell}
            style={style}
            data-type={type}
            data-missing={text === null || undefined}
            title={text ?? undefined}
          >
            {text === null ? t("missing") : text && type === "number" ? shortNumber(text) : text}
          </div>
        );
      })}
    </div>
  );
}

// biome-ignore-all lint/suspicious/noArrayIndexKey: cells have no identity but their place.
// biome-ignore-all lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a table.
import { Button } from "@mantine/core";
import { useState } from "react";
import type { Grid, Metrics } from "../../connection/protocol";
import { figures, shortNumber } from "../../language/format";
import { t, translated } from "../../language/translate";
import classes from "./Report.module.css";

/** More at once would hold the page up. */
const CELLS_AT_ONCE = 4000;
const MAX_COLUMNS = 100;

/** A short text is easier to read on one line, even if the table must then scroll. */
const isShort = (text: string) => text.length <= 28 || undefined;

export function MetricsTable({ metrics: { groups, metrics } }: { metrics: Metrics }) {
  return (
    <div className={classes.scroller} tabIndex={0}>
      <table className={classes.table}>
        <thead hidden={!groups.some(Boolean)}>
          <tr>
            <td />
            {groups.map((group, index) => (
              <th key={index} scope="col" data-number>
                {translated(group)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {metrics.map(({ name, values }, row) => (
            <tr key={row}>
              <th scope="row" data-short={isShort(name)}>
                {translated(name)}
              </th>
              {figures(values).map((text, index) => (
                <td key={index} data-number title={String(values[index] ?? "")}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A verbatim grid has the user's own column names for its header, which are never translated. */
export function GridTable({ grid, verbatim }: { grid: Grid; verbatim?: boolean }) {
  const header = grid.header.slice(0, MAX_COLUMNS);
  const step = Math.ceil(CELLS_AT_ONCE / header.length);
  const [steps, setSteps] = useState(1);
  const rows = grid.rows.slice(0, steps * step);
  const numeric = header.map(
    (_, index) =>
      rows.every((row) => /^([-+−]?[\d.,]+(e[-+]?\d+)? ?%?|–|)$/i.test(row[index] ?? "")) ||
      undefined,
  );
  return (
    <div className={classes.scroller} tabIndex={0}>
      <table className={classes.table} aria-label={translated(grid.title)} data-verbatim={verbatim}>
        <thead>
          <tr>
            {header.map((name, index) => (
              <th key={index} scope="col" data-number={numeric[index]}>
                {verbatim ? name : translated(name)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              {row.slice(0, MAX_COLUMNS).map((cell, index) => (
                <td key={index} data-number={numeric[index]} data-short={isShort(cell)}>
                  {numeric[index] && cell.includes(".") ? shortNumber(cell) : cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {grid.rows.length > rows.length && (
        <Button variant="default" size="compact-xs" m={8} onClick={() => setSteps(steps + 1)}>
          {t("Show more rows")}
        </Button>
      )}
      {grid.header.length > MAX_COLUMNS && (
        <p>{t("The first {count} columns are shown.", { count: MAX_COLUMNS })}</p>
      )}
    </div>
  );
}

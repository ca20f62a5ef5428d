// biome-ignore-all lint/suspicious/noArrayIndexKey: cells have no identity but their place.
import type { ReactNode } from "react";
import { Card } from "../results/views/Card";
import report from "../results/views/Report.module.css";
import classes from "./History.module.css";

interface Props {
  title: string;
  tools?: ReactNode;
  headings?: string[];
  /** The first cell of each names it. */
  rows: ReactNode[][];
  /** The first column of those that hold numbers. */
  numbersFrom?: number;
  /** What stands in place of no rows. */
  empty?: string;
}

/** A card with a table. */
export function Sheet({ title, tools, headings, rows, numbersFrom = Infinity, empty }: Props) {
  const isNumber = (column: number) => column >= numbersFrom || undefined;
  if (rows.length === 0 && !empty) return null;
  return (
    <Card title={title} tools={tools}>
      {rows.length === 0 ? (
        <p className={classes.empty}>{empty}</p>
      ) : (
        <table className={`${report.table} ${classes.sheet}`}>
          {headings && (
            <thead>
              <tr>
                {headings.map((heading, column) => (
                  <th key={column} scope="col" data-number={isNumber(column)}>
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
          )}
          <tbody>
            {rows.map(([name, ...cells], row) => (
              <tr key={row}>
                <th scope="row">{name}</th>
                {cells.map((cell, column) => (
                  <td key={column} data-number={isNumber(column + 1)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}

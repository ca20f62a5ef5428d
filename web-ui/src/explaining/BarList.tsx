import type { ReactNode } from "react";
import type { Bars } from "../connection/protocol";
import { figures } from "../language/format";
import { translated } from "../language/translate";
import { Card } from "../results/views/Card";
import report from "../results/views/Report.module.css";
import classes from "./Explaining.module.css";

/** Named figures as bars from a common zero, in a table so that the figures can be read too. */
export function BarList({ bars, tools }: { bars: Bars; tools: ReactNode }) {
  const rows = bars.names.map((name, index) => ({
    name,
    value: bars.values[index] ?? 0,
    deviation: bars.deviations[index] ?? 0,
  }));
  const least = Math.min(0, ...rows.map(({ value, deviation }) => value - deviation));
  const greatest = Math.max(0, ...rows.map(({ value, deviation }) => value + deviation));
  const percent = (length: number) => `${(100 * length) / (greatest - least || 1)}%`;
  const between = (one: number, other: number) => ({
    left: percent(Math.min(one, other) - least),
    width: percent(Math.abs(other - one)),
  });
  const longest = Math.max(greatest, -least);
  const values = alike(bars.values, longest);
  const deviations = alike(bars.deviations, longest);
  return (
    <Card title={translated(bars.title)} tools={tools}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div className={report.scroller} tabIndex={0}>
        <table className={`${report.table} ${classes.bars}`}>
          <thead>
            <tr>
              <th scope="col" colSpan={3} data-number>
                {translated(bars.measure)}
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, value, deviation }, index) => (
              <tr key={name}>
                <th scope="row" className="truncate" title={name}>
                  {name}
                </th>
                <td className={classes.track}>
                  <div>
                    <span
                      data-bar
                      data-negative={value < 0 || undefined}
                      style={between(0, value)}
                    />
                    {deviation > 0 && (
                      <span data-whisker style={between(value - deviation, value + deviation)} />
                    )}
                  </div>
                </td>
                <td data-number title={String(value)}>
                  {values[index]}
                  {deviations[index] && <small> ± {deviations[index]}</small>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}

/** With the decimals that the longest bar needs, so that a negligible figure reads as such. */
function alike(values: (number | null)[], longest: number): string[] {
  const decimals = 2 - Math.floor(Math.log10(longest));
  if (decimals < 1 || decimals > 6 || (longest > 1 && values.every(Number.isInteger)))
    return figures(
      values.map((value) => (value !== null && decimals < 1 ? Math.round(value) : value)),
    );
  return values.map((value) => value?.toFixed(decimals).replace(/^-(?=[0.]+$)/, "") ?? "–");
}

import { locale, t } from "./translate";

export function rowCount(count: number): string {
  return count === 1 ? t("1 row") : t("{count} rows", { count });
}

export function columnCount(count: number): string {
  return count === 1 ? t("1 column") : t("{count} columns", { count });
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return t("{count} ms", { count: Math.max(1, milliseconds) });
  if (milliseconds < 120_000) return t("{count} s", { count: (milliseconds / 1000).toFixed(1) });
  return t("{count} min", { count: Math.round(milliseconds / 60_000) });
}

/** A measured figure, to about four digits. Counts stay exact. */
export function figure(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  if (Number.isInteger(value) || size >= 1000) return Math.round(value).toLocaleString("en");
  return size < 1 ? value.toFixed(size < 0.01 ? 5 : 3) : value.toPrecision(4);
}

/** Figures that stand side by side. Unless they are counts, a perfect 1 gets its decimals too. */
export function figures(values: (number | null)[]): string[] {
  const counts = values.every((value) => value === null || Number.isInteger(value));
  const allPerfect = values.length > 1 && values.every((value) => value === 1);
  return values.map(counts && !allPerfect ? figure : score);
}

export function score(value: number | null): string {
  return value === 0 || value === 1 ? value.toFixed(3) : figure(value);
}

/** A number in a cell: as written if that is short, or else rounded to fit. */
export function shortNumber(text: string): string {
  const value = Number(text);
  if (text.length <= 12 || !Number.isFinite(value)) return text;
  const large = Math.abs(value) >= 1e5 && Math.abs(value) < 1e15;
  return String(Number(large ? value.toFixed(2) : value.toPrecision(7)));
}

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 86_400_000],
  ["month", 30 * 86_400_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

export function timeAgo(time: number): string {
  const elapsed = Date.now() - time;
  const unit = UNITS.find(([, length]) => elapsed >= length);
  if (!unit) return t("just now");
  return new Intl.RelativeTimeFormat(locale()).format(-Math.floor(elapsed / unit[1]), unit[0]);
}

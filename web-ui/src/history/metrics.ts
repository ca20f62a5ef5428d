import type { Catalog } from "../flow/Catalog";
import { own } from "../flow/document";
import { translated } from "../language/translate";
import type { RunEntry } from "./records";

/** A metric in two runs. It is null in one that lacks it. */
export interface Shift {
  metric: string;
  before: number | null;
  after: number | null;
  verdict: "better" | "worse" | null;
  /** Whether it is worth showing unasked. */
  leading: boolean;
}

const HIGHER_IS_BETTER = /\b(accuracy|precision|recall|f1|roc ?auc|average ?precision|r2|r²)/i;
const LOWER_IS_BETTER = /(loss|\b(mae|r?mse|s?mape|psi|drifted))\b/i;

/** Elsewhere in a report, a key may be a column that merely has the name of a score. */
const GROUPS_OF_SCORES = ["train", "validation", "test", "all", "mean"];

export const nodeOf = (metric: string) => metric.slice(0, Math.max(0, metric.indexOf(".")));
const pathOf = (metric: string) => metric.split(".").slice(1);

/** Every metric of two runs, with the last node's headline first. */
export function shifts(earlier: RunEntry, later: RunEntry): Shift[] {
  const headlines = new Set([...later.headlines.toReversed(), ...earlier.headlines.toReversed()]);
  const metrics = new Set([...headlines, ...Object.keys({ ...later.metrics, ...earlier.metrics })]);
  return [...metrics].map((metric) => {
    const before = own(earlier.metrics, metric) ?? null;
    const after = own(later.metrics, metric) ?? null;
    const isHeadline = headlines.has(metric);
    const scored = isHeadline || isScore(metric);
    const gain = before === null || after === null ? 0 : (after - before) * directionOf(metric);
    return {
      metric,
      before,
      after,
      verdict: !scored || gain === 0 ? null : gain > 0 ? "better" : "worse",
      leading: isHeadline || (before !== after && isLeadingScore(metric)),
    };
  });
}

/** Names the metrics within their node, as the operators' forms name the scores. */
export function metricNamer(catalog: Catalog): (metric: string) => string {
  const labels = new Map(
    catalog.all
      .flatMap(({ settings }) => settings)
      .flatMap(({ name, accepts }) =>
        name === "metric" && accepts.type === "Choice" ? accepts.options : [],
      )
      .map(({ value, label }) => [value, label]),
  );
  const named = (key: string) => translated(labels.get(key) ?? key);
  return (metric) => {
    const [first = "", ...rest] = pathOf(metric);
    // What lies in between may be a column's name, with dots of its own.
    const between = rest.slice(0, -1).join(".");
    return [named(first), between, named(rest.at(-1) ?? "")].filter(Boolean).join(" · ");
  };
}

/** Scores on the training rows say the least. */
export const isLeadingScore = (metric: string) => isScore(metric) && pathOf(metric)[0] !== "train";

/** Whether it is one of the scores of a part, their mean over folds, or a measure of drift. */
function isScore(metric: string): boolean {
  const path = pathOf(metric);
  const ofDrift = path.at(-1) === "psi" || (path[0] === "scores" && path[1] === "new");
  if (path.length > 1 && ofDrift) return true;
  return path.length === 2 && GROUPS_OF_SCORES.includes(path[0] ?? "");
}

function directionOf(metric: string): number {
  const name = pathOf(metric).at(-1) ?? "";
  return LOWER_IS_BETTER.test(name) ? -1 : Number(HIGHER_IS_BETTER.test(name));
}

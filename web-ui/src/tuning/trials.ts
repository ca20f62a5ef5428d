import type { Chart, TrialRow, Trials } from "../connection/protocol";
import { t } from "../language/translate";
import { plainChart } from "../results/charts/plainChart";

/** The best first. A fuller training counts for more than any score of a shorter one. */
export function ranked({ rows, higherIsBetter }: Trials): TrialRow[] {
  const loss = ({ score }: TrialRow) => (higherIsBetter ? -1 : 1) * (score ?? 0);
  const standing = ({ failure, share }: TrialRow) => (failure === null ? (share ?? 0) : -1);
  return rows.toSorted((a, b) => standing(b) - standing(a) || loss(a) - loss(b));
}

/** Each trial's score in the order of the search, with the best so far. */
export function chartOf({ rows, metric, higherIsBetter }: Trials): Chart {
  const scored = rows.filter(({ failure }) => failure === null);
  const full = scored.filter(({ share }) => share === 1);
  const better = higherIsBetter ? Math.max : Math.min;
  let best = higherIsBetter ? -Infinity : Infinity;
  const record = full.flatMap((row) => {
    const before = best;
    best = better(best, row.score ?? best);
    // The record holds until it is beaten, so the line goes in steps.
    const scores = Number.isFinite(before) && before !== best ? [before, best] : [best];
    return scores.map((score) => ({ ...row, score }));
  });
  const series = (name: string, mark: "dot" | "line", points: TrialRow[]) => ({
    name,
    mark,

    x: points.map(({ number }) => number),
    y: points.map(({ score }) => score),
  });
  const drawn = [
    series(t("Trial"), "dot", full),
    series(t("Best so far"), "line", record),
    series(
      t("Short training"),
      "dot",
      scored.filter(({ share }) => share !== 1),
    ),
  ].filter(({ x }) => x.length > 0);
  return plainChart(t("Score of each trial"), t("Trial"), metric, drawn);
}

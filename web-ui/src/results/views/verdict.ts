import type { View } from "../../connection/protocol";
import { figure } from "../../language/format";
import { t } from "../../language/translate";

/** Rounded as the score is in the table below. */
const percent = (share: number) => `${(100 * Number(share.toFixed(3))).toFixed(1)}%`;

/** What an evaluation's test scores mean, for someone who knows none of their names. */
export function verdictOf(views: View[]): string | undefined {
  const scores = views.find((view) => view.type === "Metrics" && view.title === "Scores");
  if (scores?.type !== "Metrics") return undefined;
  const beside = (metric: string, spell: (value: number) => string) => {
    const values = scores.metrics.find(({ name }) => name === metric)?.values ?? [];
    const [model, guess] = ["test", "baseline"].map((part) => values[scores.groups.indexOf(part)]);
    return typeof model === "number" && typeof guess === "number"
      ? { model: spell(model), guess: spell(guess) }
      : undefined;
  };
  const right = beside("Accuracy", percent);
  const error = beside("MAE", figure);
  const found = beside("Recall (positive class)", percent);
  if (right) {
    const overall = t(
      "The model gets {model} of the test rows right. Always guessing the commonest class gets {guess}.",
      right,
    );
    return found
      ? `${overall} ${t("The model finds {model} of the positive class.", found)}`
      : overall;
  }
  return (
    error &&
    t(
      "On the test rows, the model is off by {model} on average. Always guessing the mean is off by {guess}.",
      error,
    )
  );
}

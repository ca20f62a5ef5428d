import type { ModelInfo } from "../connection/protocol";
import { t, translated } from "../language/translate";
import { Card } from "./views/Card";
import classes from "./views/Report.module.css";

const MAX_NAMES = 24;

/** What a model predicts, from what, and what it does to its input first. */
export function ModelFacts({
  model: { task, label, classes: names, inputs, steps },
}: {
  model: ModelInfo;
}) {
  return (
    <Card title={t("About this model")}>
      <dl className={classes.facts}>
        <Fact
          term={task === "classes" ? t("Predicts the class") : t("Predicts the number")}
          names={[label]}
        />
        {task === "classes" && <Fact term={t("Classes")} names={names} />}
        <Fact term={t("Needs the columns")} names={inputs.map(({ name }) => name)} />
        {steps.map(({ title, columns }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: titles may repeat, and the order is fixed.
          <Fact key={index} term={translated(title)} names={columns} />
        ))}
      </dl>
    </Card>
  );
}

function Fact({ term, names }: { term: string; names: string[] }) {
  return (
    <>
      <dt>{term}</dt>
      <dd>
        {names.slice(0, MAX_NAMES).map((name) => (
          <span key={name} className="truncate">
            {name}
          </span>
        ))}
        {names.length > MAX_NAMES && t("and {count} more", { count: names.length - MAX_NAMES })}
      </dd>
    </>
  );
}

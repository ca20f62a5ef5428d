import { Textarea, UnstyledButton } from "@mantine/core";
import { useShallow } from "zustand/shallow";
import { StateLine } from "../canvas/StateLine";
import { ExampleChoice } from "../components/ComponentPanes";
import type { Json } from "../connection/protocol";
import { useAction } from "../editor/ActionButton";
import { useFlow, useWorkbench } from "../editor/context";
import { shortcutOf } from "../editor/shortcuts";
import { t } from "../language/translate";
import { OperatorIcon } from "../palette/OperatorIcon";
import { ParameterList } from "../parameters/ParameterList";
import { PlainField } from "./Field";
import classes from "./Inspector.module.css";
import { TypedInput } from "./TypedInput";
import { type Reading, readNumber } from "./values";

const DEFAULT_SEED = 42;
const MAX_LISTED = 20;

export function FlowPane() {
  const bench = useWorkbench();
  const description = useFlow(({ document }) => document.description);
  const seed = useFlow(({ document }) => document.seed);
  const isComponent = useFlow(({ document }) => document.component !== undefined);
  const set = (key: string, value: Json) => bench.edit((draft) => draft.set([key], value), key);
  return (
    <>
      <div className={classes.head}>
        <h2>{isComponent ? t("This component") : t("This flow")}</h2>
      </div>
      <div className={classes.body}>
        <Attention />
        <PlainField label={t("Description")}>
          <Textarea
            aria-label={t("Description")}
            autosize
            minRows={2}
            value={description ?? ""}
            onChange={(event) => set("description", event.target.value || null)}
          />
        </PlainField>
        {isComponent && <ExampleChoice />}
        <PlainField
          label={t("Seed")}
          help={
            isComponent
              ? t("Inside a flow, the component takes that flow's seed.")
              : t("The same seed gives the same random choices, and so the same results.")
          }
        >
          <TypedInput
            label={t("Seed")}
            value={seed ?? null}
            open={DEFAULT_SEED}
            read={readSeed}
            onChange={(value) => set("seed", value)}
          />
        </PlainField>
        <ParameterList />
        <Tips />
      </div>
    </>
  );
}

function readSeed(text: string): Reading {
  return readNumber(/^\s*-?\d{0,15}\s*$/.test(text) ? text : "?", { whole: true });
}

function Attention() {
  const bench = useWorkbench();
  const nodes = useFlow(
    useShallow(({ document, statuses }) =>
      Object.keys(document.nodes).filter((node) => statuses.get(node)?.problems.length),
    ),
  );
  if (nodes.length === 0) return null;
  return (
    <section className={classes.fields} style={{ gap: 2 }}>
      <h3 className="caption">{t("Needs attention")}</h3>
      {nodes.slice(0, MAX_LISTED).map((node) => (
        <UnstyledButton key={node} className={classes.link} onClick={() => bench.goTo([node])}>
          <OperatorIcon operator={bench.graph.operator(node)} size={24} />
          <span className="truncate" style={{ flex: 1 }}>
            {bench.graph.title(node)}
          </span>
          <StateLine status={bench.status(node)} />
        </UnstyledButton>
      ))}
    </section>
  );
}

function Tips() {
  const tips = [
    [t("Add an operator"), t("Double-click the canvas")],
    [t("See a node's results"), t("Double-click the node")],
    [t("Run part of the flow"), t("Right-click a node")],
    [t("Select several nodes"), t("Shift and drag")],
    [t("All commands"), shortcutOf(useAction("commands"))],
  ];
  return (
    <section style={{ marginTop: "auto" }}>
      <h3 className="caption">{t("Good to know")}</h3>
      <dl className={classes.tips}>
        {tips.flatMap(([goal, way]) => [<dt key={goal}>{goal}</dt>, <dd key={way}>{way}</dd>])}
      </dl>
    </section>
  );
}

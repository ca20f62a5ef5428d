import { useContext, useEffect, useState } from "react";
import { Message } from "../app/Message";
import { isComponent } from "../components/ids";
import type { Json, OperatorInfo, Problem, Setting } from "../connection/protocol";
import { useFlow, useNode, useWorkbench } from "../editor/context";
import { type JsonObject, own } from "../flow/document";
import { t } from "../language/translate";
import { Behind } from "../parameters/Behind";
import { isReference, parametersIn } from "../parameters/references";
import { Field } from "./Field";
import { Fold } from "./Fold";
import { FormContext } from "./form";
import { RolesTable } from "./RolesTable";
import { ROLE_SETTINGS, withRole } from "./roles";
import { applies, openValue, spellList } from "./values";

const NO_PROBLEMS: Problem[] = [];

/** The form that an operator's declaration describes. */
export function NodeSettings({
  node,
  operator: { id, settings },
}: {
  node: string;
  operator: OperatorInfo;
}) {
  const bench = useWorkbench();
  const stated = useNode(node)?.settings ?? {};
  const { form } = useContext(FormContext);
  const inferred = form?.inferred ?? {};
  const [edited, setEdited] = useState(false);
  // Someone who changes the settings of a node with a preview wants to see it follow.
  const showPreview = edited && Boolean(form?.previews.length);
  useEffect(() => {
    if (showPreview) bench.showResults(node);
  }, [bench, node, showPreview]);
  const problems = useFlow(({ statuses }) => {
    const found = statuses.get(node)?.problems;
    return found?.length ? found : NO_PROBLEMS;
  });
  const failed = useFlow(({ statuses }) => statuses.get(node)?.state === "failed");

  const change = (values: JsonObject, topic?: string) => {
    setEdited(true);
    bench.edit((draft) => {
      for (const [name, value] of Object.entries(values))
        draft.set(["nodes", node, "settings", name], value);
    }, topic);
  };
  const problemsOf = (name: string) => problems.filter(({ setting }) => setting === name);
  const message = (problem: Problem) => (
    <Message
      key={problem.message}
      tone={failed ? "failure" : "problem"}
      remedy={bench.remedy(problem.fix) ?? removal(problem)}
    >
      {problem.message}
    </Message>
  );
  /** A setting that the operator does not have has no field to clear it in. */
  const removal = ({ setting }: Problem) =>
    setting !== null &&
    own(stated, setting) !== undefined &&
    !settings.some(({ name }) => name === setting)
      ? { label: t("Remove the setting"), apply: () => change({ [setting]: null }) }
      : undefined;

  // The table of roles cannot show a parameter, so then each of its settings has a field.
  const hasRoles =
    settings.some(({ widget }) => widget === "roles") &&
    parametersIn(["label", ...ROLE_SETTINGS].map((name) => own(stated, name) ?? null)).length === 0;
  const shown = settings.filter(
    (setting) =>
      (applies(setting, settings, stated, inferred) || problemsOf(setting.name).length > 0) &&
      !(hasRoles && ROLE_SETTINGS.includes(setting.name)),
  );
  const advanced = shown.filter((setting) => setting.advanced);
  const changed = advanced.filter(({ name }) => own(stated, name) !== undefined).length;

  const fieldWith = (setting: Setting, open: Json) => (
    <Field
      key={setting.name}
      setting={setting}
      siblings={settings}
      stated={stated}
      open={open}
      problems={problemsOf(setting.name).map(message)}
      onChange={(value: Json) =>
        change(
          hasRoles && setting.widget === "roles" && !isReference(value)
            ? withRole(stated, spellList(value), "label")
            : { [setting.name]: value },
          `${node}.${setting.name}`,
        )
      }
    >
      {hasRoles && setting.widget === "roles" && <RolesTable stated={stated} onChange={change} />}
    </Field>
  );
  const field = (setting: Setting) =>
    isComponent(id) ? (
      <Behind key={setting.name} node={node} parameter={setting.name}>
        {(automatic) => fieldWith(setting, setting.fallback ?? automatic)}
      </Behind>
    ) : (
      fieldWith(setting, openValue(setting, inferred))
    );
  return (
    <>
      {problems.filter(({ setting }) => !shown.some(({ name }) => name === setting)).map(message)}
      {shown.filter((setting) => !setting.advanced).map(field)}
      {advanced.length > 0 && (
        <Fold
          title={changed > 0 ? t("Advanced · {count} changed", { count: changed }) : t("Advanced")}
          reveal={advanced.some(({ name }) => problemsOf(name).length > 0)}
        >
          {advanced.map(field)}
        </Fold>
      )}
    </>
  );
}

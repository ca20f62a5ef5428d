import { IconDeviceFloppy, IconPencil, IconPlus } from "@tabler/icons-react";
import { IconButton } from "../app/IconButton";
import { useFlow, useWorkbench } from "../editor/context";
import { own } from "../flow/document";
import inspector from "../inspector/Inspector.module.css";
import { t } from "../language/translate";
import { editDeclaration } from "./DeclarationForm";
import classes from "./Parameters.module.css";
import { useValues, ValueFields } from "./ValueFields";

/** The flow's parameters: their values for this editor's runs, and the way to declare them. */
export function ParameterList() {
  const bench = useWorkbench();
  const values = useValues();
  const isComponent = useFlow(({ document }) => document.component !== undefined);
  const isEmpty = useFlow(({ document }) => document.parameters === undefined);
  const title = isComponent ? t("Settings of the component") : t("Parameters");
  const keep = (name: string) => {
    const value = own(values.given, name) ?? null;
    bench.edit((draft) => draft.set(["parameters", name, "default"], value));
    values.give(name, null);
  };
  const tools = (name: string) => (
    <>
      {own(values.given, name) !== undefined && !values.refusal && (
        <IconButton
          small
          icon={IconDeviceFloppy}
          label={t("Save as the default of {name}", { name })}
          onClick={() => keep(name)}
        />
      )}
      <IconButton
        small
        icon={IconPencil}
        label={t("Edit the parameter {name}", { name })}
        onClick={() => editDeclaration(bench, name)}
      />
    </>
  );
  return (
    <section className={inspector.fields} aria-label={title}>
      <div className={classes.heading}>
        <h3 className="caption">{title}</h3>
        <IconButton
          small
          icon={IconPlus}
          label={t("Add a parameter")}
          onClick={() => editDeclaration(bench)}
        />
      </div>
      <ValueFields values={values} tools={tools} />
      {isEmpty && (
        <p className={inspector.help}>
          {t(
            "A parameter is a value that can differ from run to run. Point at any setting to make one of it.",
          )}
        </p>
      )}
      {Object.keys(values.given).length > 0 && (
        <p className={inspector.help}>
          {t("These values hold for runs from the editor. The saved flow keeps its defaults.")}
        </p>
      )}
    </section>
  );
}

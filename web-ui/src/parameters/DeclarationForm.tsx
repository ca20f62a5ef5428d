import { Button, Select, TagsInput, TextInput } from "@mantine/core";
import { useState } from "react";
import { closeDialog, DialogForm } from "../app/dialogs";
import type { Json, Setting, SettingType } from "../connection/protocol";
import { useFlow, useWorkbench } from "../editor/context";
import { openDialog } from "../editor/dialog";
import type { Workbench } from "../editor/Workbench";
import { withKey } from "../flow/changes";
import { type Declaration, own, type ParameterType } from "../flow/document";
import { PlainField } from "../inspector/Field";
import { ValueEditor } from "../inspector/ValueEditor";
import { t } from "../language/translate";
import { Behind } from "./Behind";
import { declare, isParameterName, redeclare, takesItsDefault, usersOf } from "./declarations";

/** Opens the declaration of a parameter or, without a name, that of a new one. */
export function editDeclaration(bench: Workbench, name?: string): void {
  const title =
    name === undefined ? t("Add a parameter") : t("Edit the parameter {name}", { name });
  openDialog(bench, title, <DeclarationForm old={name} />);
}

function DeclarationForm({ old }: { old?: string }) {
  const bench = useWorkbench();
  const declared = bench.document.parameters;
  const field = useFlow(({ outline }) => outline.parameters.find(({ name }) => name === old));
  const [name, setName] = useState(old ?? "");
  const [declaration, setDeclaration] = useState<Declaration>(
    own(declared, old ?? "") ?? { type: "text" },
  );
  const set = (key: keyof Declaration, value: Json) =>
    setDeclaration(withKey(declaration, key, value) as Declaration);
  const nameFault = !isParameterName(name)
    ? t("Start with a letter, and use only letters, digits, _ and -.")
    : name !== old && own(declared, name) && t("Another parameter has this name.");
  const defaultFault = faultOfDefault(declaration);
  const save = () => {
    closeDialog();
    bench.edit((draft) =>
      old === undefined
        ? declare(draft, name, declaration)
        : redeclare(draft, old, name, declaration),
    );
  };
  return (
    <DialogForm
      confirm={old === undefined ? t("Add") : t("Save")}
      disabled={Boolean(nameFault || defaultFault)}
      aside={old !== undefined && <Removal name={old} />}
      onConfirm={save}
    >
      <PlainField label={t("Name")} help={`opflow run … --param ${name || "NAME"}=…`}>
        <TextInput
          data-autofocus
          aria-label={t("Name")}
          value={name}
          error={name !== "" && nameFault}
          onChange={(event) => setName(event.target.value.trim())}
        />
      </PlainField>
      <PlainField label={t("Type")}>
        <Select
          aria-label={t("Type")}
          allowDeselect={false}
          data={Object.entries(typeNames()).map(([value, label]) => ({ value, label }))}
          value={declaration.type}
          onChange={(type) => setDeclaration(retyped(declaration, type as ParameterType))}
        />
      </PlainField>
      {declaration.type === "text" && (
        <PlainField label={t("Choices")} help={t("Leave empty to allow any text.")}>
          <TagsInput
            aria-label={t("Choices")}
            splitChars={[]}
            value={declaration.choices ?? []}
            onChange={(choices) => set("choices", choices.length > 0 ? choices : null)}
          />
        </PlainField>
      )}
      <PlainField label={t("Default")} help={defaultFault ?? withoutDefault(declaration)}>
        <Behind node="" parameter={old ?? ""}>
          {() => (
            <ValueEditor
              type={acceptedBy(declaration, field)}
              label={t("Default")}
              value={declaration.default ?? null}
              open={null}
              optional
              invalid={defaultFault !== undefined}
              onChange={(value) => set("default", value)}
            />
          )}
        </Behind>
      </PlainField>
      {(["label", "help"] as const).map((key) => {
        const label = key === "label" ? t("Shown as") : t("Help");
        return (
          <PlainField key={key} label={label}>
            <TextInput
              aria-label={label}
              placeholder={key === "label" ? name : undefined}
              value={declaration[key] ?? ""}
              onChange={(event) => set(key, event.target.value || null)}
            />
          </PlainField>
        );
      })}
    </DialogForm>
  );
}

/** A parameter that settings use stays, since they would lose their value. */
function Removal({ name }: { name: string }) {
  const bench = useWorkbench();
  const users = usersOf(bench.document, name).map((node) => bench.graph.title(node));
  if (users.length > 0) {
    const text = t("Used by {nodes}", { nodes: users.join(", ") });
    return (
      <span className="truncate" title={text} style={{ flex: 1, color: "var(--muted)" }}>
        {text}
      </span>
    );
  }
  const remove = () => {
    closeDialog();
    bench.edit((draft) => draft.set(["parameters", name], null));
  };
  return (
    <Button variant="default" onClick={remove}>
      {t("Delete")}
    </Button>
  );
}

function typeNames(): Record<ParameterType, string> {
  return {
    text: t("Text"),
    integer: t("Integer"),
    number: t("Number"),
    boolean: t("True or false"),
    date: t("Date"),
    column: t("Column"),
    file: t("File"),
    setting: t("As the setting that uses it"),
  };
}

function withoutDefault({ type }: Declaration): string {
  return type === "setting"
    ? t("Without one, the setting keeps its own default.")
    : t("Without one, every run must be given a value.");
}

/** The default stays if the new type takes it. A switch always has one. */
function retyped({ choices: _, ...rest }: Declaration, type: ParameterType): Declaration {
  const changed = { ...rest, type };
  const kept = takesItsDefault(changed) ? rest.default : undefined;
  return withKey(changed, "default", kept ?? (type === "boolean" ? false : null)) as Declaration;
}

function faultOfDefault(declaration: Declaration): string | undefined {
  if (takesItsDefault(declaration)) return undefined;
  if (declaration.type === "date") return t("Enter a date, such as 2024-12-31.");
  return declaration.type === "integer"
    ? t("Enter a whole number, such as 100.")
    : t("The parameter does not take this value.");
}

const NO_LIMITS = { min: null, max: null, above: null, below: null };

function acceptedBy({ type }: Declaration, field: Setting | undefined): SettingType {
  switch (type) {
    case "integer":
    case "number":
      return { type: "Quantity", whole: type === "integer", ...NO_LIMITS };
    case "boolean":
      return { type: "Flag" };
    case "column":
      return { type: "ColumnChoice", types: [], port: null };
    case "file":
      return field?.accepts.type === "FilePath"
        ? field.accepts
        : { type: "FilePath", written: false };
    case "setting":
      return field?.accepts ?? { type: "Anything" };
    default:
      return { type: "Text" };
  }
}

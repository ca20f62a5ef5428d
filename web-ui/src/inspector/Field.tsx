import { Loader, Switch, Tooltip } from "@mantine/core";
import { IconRestore } from "@tabler/icons-react";
import { lazy, type ReactNode, Suspense, useContext } from "react";
import { IconButton } from "../app/IconButton";
import type { Json, Setting } from "../connection/protocol";
import { asList, type JsonObject, own } from "../flow/document";
import { t, translated } from "../language/translate";
import { BoundValue } from "../parameters/BoundValue";
import { ParameterMenu } from "../parameters/ParameterMenu";
import { isReference, parameterIn, parametersIn } from "../parameters/references";
import { SearchSpace } from "../tuning/SearchSpace";
import { ColumnValues, SubjectColumn } from "./ColumnValues";
import classes from "./Field.module.css";
import type { ValueProps } from "./form";
import { LayerFlags } from "./LayerFlags";
import { Layers } from "./Layers";
import { TypedInput } from "./TypedInput";
import { ValueEditor } from "./ValueEditor";
import { readAnything } from "./values";

const SqlEditor = lazy(() => import("./SqlEditor"));
const JoinedText = lazy(() => import("../parameters/JoinedText"));

interface Props {
  setting: Setting;
  /** The settings of the same record, and the values that are stated for them. */
  siblings: Setting[];
  stated: JsonObject;
  open: Json;
  /** What is wrong with its value, as messages. */
  problems?: ReactNode[];
  /** Inside a card, where help waits in a tooltip. */
  compact?: boolean;
  /** More buttons beside its label. */
  tools?: ReactNode;
  onChange(value: Json): void;
  children?: ReactNode;
}

/** One setting: its label, its editor and its help. */
export function Field({
  setting,
  siblings,
  stated,
  open,
  problems = [],
  compact,
  tools,
  onChange,
  children,
}: Props) {
  const label = translated(setting.label);
  const help = translated(setting.help);
  const value = own(stated, setting.name) ?? null;
  const props: ValueProps = {
    type: setting.accepts,
    label,
    value,
    open,
    invalid: problems.length > 0,
    optional: !setting.required,
    onChange,
  };
  const isPlain = parametersIn(value).length === 0;
  const flagPerLayer =
    isPlain && setting.accepts.type === "ListOf" && setting.accepts.item.type === "Flag";
  const isFlag = (isPlain && setting.accepts.type === "Flag") || flagPerLayer;
  const on = asList(value ?? open).includes(true);
  const outerSubject = useContext(SubjectColumn);
  const naming = siblings.find(
    ({ accepts }) => (accepts.type === "ListOf" ? accepts.item : accepts).type === "ColumnChoice",
  );
  const subject = naming ? asList(own(stated, naming.name))[0] : outerSubject;
  const resettable =
    value !== null && !setting.required && (!compact || setting.accepts.type === "ColumnChoice");
  return (
    <div
      className={classes.field}
      data-kind={setting.widget ?? setting.accepts.type}
      data-compact={compact || undefined}
      data-setting={setting.name}
    >
      <div className={classes.top}>
        <Tooltip label={help} disabled={!compact || !help} multiline maw={260}>
          <span className={classes.label}>{label}</span>
        </Tooltip>
        <ParameterMenu setting={setting} value={value} open={open} onChange={onChange} />
        {value === null && open !== null && setting.fallback === null && (
          <span className={classes.automatic}>{t("automatic")}</span>
        )}
        {resettable && (
          <IconButton
            small
            icon={IconRestore}
            label={t("Reset {setting}", { setting: label })}
            onClick={() => onChange(null)}
          />
        )}
        {tools}
        {isFlag && (
          <Switch
            size="xs"
            withThumbIndicator={false}
            aria-label={label}
            checked={on}
            onChange={(event) => onChange(event.target.checked)}
          />
        )}
      </div>
      {!isFlag && (
        <SubjectColumn value={subject}>
          <Editor {...props} setting={setting} />
        </SubjectColumn>
      )}
      {flagPerLayer && on && <LayerFlags {...props} siblings={siblings} stated={stated} />}
      {problems}
      {!compact && help && <p className={classes.help}>{help}</p>}
      {children}
    </div>
  );
}

function Editor({ setting, ...props }: ValueProps & { setting: Setting }) {
  if (setting.widget !== "sql" && showsNoParameters(props)) return <WithParameters {...props} />;
  switch (setting.widget) {
    case "layers":
      return <Layers {...props} />;
    case "value":
      return <ColumnValues {...props} />;
    case "search-space":
      return <SearchSpace {...props} />;
    case "sql":
      return (
        <Suspense fallback={<Loader size="xs" />}>
          <SqlEditor {...props} />
        </Suspense>
      );
    default:
      return <ValueEditor {...props} />;
  }
}

/** The fields of a record each show their own parameters. Other editors know only plain values. */
function showsNoParameters({ type, value }: ValueProps): boolean {
  const item = type.type === "ListOf" ? type.item : type;
  const hasFields = item.type === "Group" || item.type === "OneOf";
  return hasFields ? asList(value).some(isReference) : parametersIn(value).length > 0;
}

function WithParameters(props: ValueProps) {
  const name = parameterIn(props.value);
  if (name !== undefined) return <BoundValue {...props} name={name} />;
  if (!isReference(props.value)) return <TypedInput {...props} read={readAnything} />;
  return (
    <Suspense fallback={<Loader size="xs" />}>
      <JoinedText {...props} />
    </Suspense>
  );
}

/** A field that no declaration describes. */
export function PlainField({
  label,
  help,
  children,
}: {
  label: string;
  help?: string;
  children: ReactNode;
}) {
  return (
    <div className={classes.field}>
      <div className={classes.top}>
        <span className={classes.label}>{label}</span>
      </div>
      {children}
      {help && <p className={classes.help}>{help}</p>}
    </div>
  );
}

import { IconArrowRight, IconX } from "@tabler/icons-react";
import equal from "fast-deep-equal";
import { useState } from "react";
import { IconButton } from "../app/IconButton";
import type { Json, MapOf } from "../connection/protocol";
import { withKey } from "../flow/changes";
import { isObject, type JsonObject, own } from "../flow/document";
import { t } from "../language/translate";
import { ColumnList, ColumnName, RowChoice } from "./ColumnList";
import classes from "./Field.module.css";
import type { ValueProps } from "./form";
import { AddButton } from "./ListEditor";
import { optionsOf, ValueEditor } from "./ValueEditor";
import { spell } from "./values";

interface Props extends ValueProps<MapOf> {
  stated: JsonObject;
}

export function MapEditor(props: ValueProps<MapOf>) {
  const stated = isObject(props.value) ? props.value : {};
  const onChange = (map: Json) =>
    props.onChange(isObject(map) && Object.keys(map).length > 0 ? map : null);
  return isObject(props.open) && Object.keys(props.open).length > 0 ? (
    <Overrides {...props} stated={stated} inferred={props.open} onChange={onChange} />
  ) : (
    <Pairs {...props} stated={stated} onChange={onChange} />
  );
}

/** A row for everything that was inferred, such as each column's type, open to override. */
function Overrides({ type, label, stated, inferred, onChange }: Props & { inferred: JsonObject }) {
  const names = [...new Set([...Object.keys(inferred), ...Object.keys(stated)])];
  return (
    <ColumnList
      label={label}
      columns={names.map((name) => ({ name }))}
      row={({ name }) => {
        const [value = null, open = null] = [own(stated, name), own(inferred, name)];
        const change = (changed: Json) => onChange(withKey(stated, name, changed));
        return (
          <>
            <ColumnName name={name} />
            {value !== null && (
              <IconButton
                small
                icon={IconX}
                label={t("Reset {setting}", { setting: name })}
                onClick={() => change(null)}
              />
            )}
            {type.value.type === "Choice" ? (
              <RowChoice
                label={`${label}: ${name}`}
                value={spell(value ?? open)}
                emphasis={value === null ? undefined : "strong"}
                options={optionsOf(type.value)}
                onChange={change}
              />
            ) : (
              <div style={{ width: 130 }}>
                <ValueEditor
                  type={type.value}
                  label={`${label}: ${name}`}
                  value={value}
                  open={open}
                  onChange={change}
                />
              </div>
            )}
          </>
        );
      }}
    />
  );
}

type Pair = [key: string, value: Json];

/** Rows of a key and its value. A row that lacks either is kept here until it is complete. */
function Pairs({ type, label, stated, onChange }: Props) {
  const [typed, setTyped] = useState<Pair[]>([]);
  const pairs = equal(mapOf(typed), stated) ? typed : Object.entries(stated);
  const change = (changed: Pair[]) => {
    setTyped(changed);
    onChange(mapOf(changed));
  };
  const inline = !["Group", "ListOf", "MapOf"].includes(type.value.type);
  return (
    <div className={classes.stack}>
      {pairs.map(([key, value], index) => {
        const name = `${label} ${index + 1}`;
        const repeated = key !== "" && pairs.findIndex(([other]) => other === key) < index;
        const editor = (
          <ValueEditor
            type={type.value}
            label={t("{setting}: value", { setting: name })}
            value={value}
            open={null}
            onChange={(changed) => change(pairs.with(index, [key, changed]))}
          />
        );
        return (
          <div key={name} className={classes.stack}>
            <div className={classes.row}>
              <ValueEditor
                type={type.key}
                label={name}
                value={key}
                open={null}
                invalid={repeated}
                onChange={(changed) => change(pairs.with(index, [spell(changed), value]))}
              />
              {inline && <IconArrowRight size={14} color="var(--faint)" aria-hidden />}
              {inline && editor}
              <IconButton
                small
                icon={IconX}
                label={t("Remove")}
                onClick={() => change(pairs.toSpliced(index, 1))}
              />
            </div>
            {!inline && editor}
          </div>
        );
      })}
      <AddButton
        label={t("Add to {setting}", { setting: label })}
        onClick={() => change([...pairs, ["", null]])}
      />
    </div>
  );
}

function mapOf(pairs: Pair[]): JsonObject {
  const complete = pairs.filter(([key, value]) => key !== "" && value !== null);
  return Object.fromEntries(
    complete.filter(([key], index) => complete.findIndex(([other]) => other === key) === index),
  );
}

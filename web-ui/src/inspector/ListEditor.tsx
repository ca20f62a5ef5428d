import { Button } from "@mantine/core";
import { IconArrowDown, IconArrowUp, IconPlus, IconX } from "@tabler/icons-react";
import { useState } from "react";
import { IconButton } from "../app/IconButton";
import type { Group, Json, ListOf, Setting, SettingType } from "../connection/protocol";
import { withKey } from "../flow/changes";
import { asList, isObject, own } from "../flow/document";
import { t } from "../language/translate";
import { Field } from "./Field";
import classes from "./Field.module.css";
import type { ValueProps } from "./form";
import { ValueEditor } from "./ValueEditor";
import { applies, openValue } from "./values";

/** A list of records, such as conditions or layers, as cards that can be reordered. */
export function ListEditor({ type, label, value, open, onChange }: ValueProps<ListOf>) {
  const items = asList(value ?? open);
  const blank = blankOf(type.item);
  const change = (changed: Json[]) =>
    onChange(changed.length > 0 || open !== null ? changed : null);
  const swap = (index: number) =>
    change(items.toSpliced(index, 2, ...items.slice(index, index + 2).reverse()));
  return (
    <div className={classes.stack}>
      {items.map((item, index) => {
        const name = `${label} ${index + 1}`;
        return (
          <fieldset key={name} className={classes.card} aria-label={name}>
            <div
              className={classes.cardTop}
              data-floating={type.item.type === "Group" || undefined}
            >
              {type.item.type !== "Group" && <span className="caption">{index + 1}</span>}
              {index > 0 && (
                <IconButton
                  small
                  icon={IconArrowUp}
                  label={t("Move up")}
                  onClick={() => swap(index - 1)}
                />
              )}
              {index < items.length - 1 && (
                <IconButton
                  small
                  icon={IconArrowDown}
                  label={t("Move down")}
                  onClick={() => swap(index)}
                />
              )}
              <IconButton
                small
                icon={IconX}
                label={t("Remove")}
                onClick={() => change(items.toSpliced(index, 1))}
              />
            </div>
            <ValueEditor
              type={type.item}
              label={name}
              value={item}
              open={null}
              onChange={(changed) => change(items.with(index, changed ?? blank))}
            />
          </fieldset>
        );
      })}
      <AddButton
        label={t("Add to {setting}", { setting: label })}
        onClick={() => change([...items, blank])}
      />
    </div>
  );
}

function blankOf(type: SettingType): Json {
  if (type.type === "OneOf") return type.kinds[0]?.value ?? "";
  return type.type === "Group" || type.type === "MapOf" ? {} : "";
}

export function AddButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <Button
      className={classes.add}
      variant="default"
      h={26}
      px={9}
      leftSection={<IconPlus size={14} />}
      aria-label={label}
      onClick={onClick}
    >
      {t("Add")}
    </Button>
  );
}

/** The fields of one record, side by side where they fit. */
export function GroupEditor({ type: { settings }, value, open, onChange }: ValueProps<Group>) {
  const stated = isObject(value) ? value : {};
  const inferred = isObject(open) ? open : {};
  const shown = settings.filter((setting) => applies(setting, settings, stated, inferred));
  const advanced = shown.filter((setting) => setting.advanced);
  const [asked, setAsked] = useState(false);
  const unfolded = asked || advanced.some(({ name }) => own(stated, name) !== undefined);
  const change = (name: string, changed: Json) => {
    const record = withKey(stated, name, changed);
    // What no longer applies is hidden, and so could never be cleared.
    const idle = settings.filter((setting) => !applies(setting, settings, record, inferred));
    const kept = idle.reduce((rest, setting) => withKey(rest, setting.name, null), record);
    onChange(Object.keys(kept).length > 0 ? kept : null);
  };
  const field = (setting: Setting) => (
    <Field
      key={setting.name}
      compact
      setting={setting}
      siblings={settings}
      stated={stated}
      open={openValue(setting, inferred)}
      onChange={(changed) => change(setting.name, changed)}
    />
  );
  return (
    <div className={classes.group}>
      {shown.filter((setting) => !setting.advanced || unfolded).map(field)}
      {advanced.length > 0 && !unfolded && (
        <button type="button" className={classes.more} onClick={() => setAsked(true)}>
          {t("More options")}
        </button>
      )}
    </div>
  );
}

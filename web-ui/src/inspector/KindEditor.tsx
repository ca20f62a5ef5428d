import { Select } from "@mantine/core";
import type { OneOf } from "../connection/protocol";
import { withKey } from "../flow/changes";
import { isObject } from "../flow/document";
import { translated } from "../language/translate";
import classes from "./Field.module.css";
import type { ValueProps } from "./form";
import { GroupEditor } from "./ListEditor";
import { spell } from "./values";

/** A kind of thing, such as a layer, and the fields of that kind. The kind alone takes its defaults. */
export function KindEditor({ type, label, value, open, invalid, onChange }: ValueProps<OneOf>) {
  const current = value ?? open;
  const record = isObject(current) ? current : { kind: current };
  const kind = type.kinds.find((other) => other.value === record.kind);
  return (
    <div className={classes.stack}>
      <Select
        aria-label={label}
        title={translated(kind?.help ?? "")}
        error={invalid}
        allowDeselect={false}
        data={type.kinds.map((other) => ({ value: other.value, label: translated(other.label) }))}
        value={spell(record.kind) || null}
        onChange={(chosen) => chosen !== record.kind && onChange(chosen)}
      />
      {kind && kind.settings.length > 0 && (
        <GroupEditor
          type={{ type: "Group", settings: kind.settings }}
          label={label}
          value={withKey(record, "kind", null)}
          open={null}
          onChange={(fields) =>
            onChange(isObject(fields) ? { kind: kind.value, ...fields } : kind.value)
          }
        />
      )}
    </div>
  );
}

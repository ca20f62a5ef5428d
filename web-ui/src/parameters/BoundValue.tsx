import { IconUnlink } from "@tabler/icons-react";
import { IconButton } from "../app/IconButton";
import { useFlow } from "../editor/context";
import { own } from "../flow/document";
import type { ValueProps } from "../inspector/form";
import { spellList } from "../inspector/values";
import { t } from "../language/translate";
import classes from "./Parameters.module.css";

/** A setting that is one parameter, with the value that this has just now. */
export function BoundValue({ name, label, invalid, onChange }: ValueProps & { name: string }) {
  const value = useFlow(
    ({ document, outline }) =>
      own(outline.values, name) ?? own(document.parameters, name)?.default ?? null,
  );
  return (
    <div className={classes.bound} data-invalid={invalid || undefined}>
      <span className={classes.chip}>{name}</span>
      <span className={`truncate ${classes.value}`}>{spellList(value).join(", ")}</span>
      <IconButton
        small
        icon={IconUnlink}
        label={t("Give {setting} a value of its own", { setting: label })}
        onClick={() => onChange(value)}
      />
    </div>
  );
}

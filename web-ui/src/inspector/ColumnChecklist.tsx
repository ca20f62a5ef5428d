import { Button, Checkbox } from "@mantine/core";
import { TypeIcon } from "../app/TypeIcon";
import type { ColumnInfo } from "../connection/protocol";
import { t } from "../language/translate";
import { ColumnList, ColumnName } from "./ColumnList";

interface Props {
  label: string;
  columns: ColumnInfo[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

/** Many columns, ticked one by one or all that a search finds. */
export function ColumnChecklist({ label, columns, chosen, onChange }: Props) {
  const ticked = new Set(chosen);
  const known = new Set(columns.map(({ name }) => name));
  const lost = chosen.filter((name) => !known.has(name)).map((name) => ({ name, type: undefined }));
  const tick = (some: { name: string }[], on: boolean) => {
    const names = new Set(some.map(({ name }) => name));
    onChange(on ? [...new Set([...chosen, ...names])] : chosen.filter((name) => !names.has(name)));
  };
  return (
    <ColumnList
      label={label}
      columns={[...lost, ...columns]}
      row={(column) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: the checkbox is its control.
        <label>
          <Checkbox
            size="xs"
            radius={4}
            aria-label={column.name}
            checked={ticked.has(column.name)}
            onChange={(event) => tick([column], event.target.checked)}
          />
          {column.type && <TypeIcon type={column.type} />}
          <ColumnName name={column.name} />
        </label>
      )}
      footer={(found) => (
        <>
          <span>{t("{count} ticked", { count: chosen.length })}</span>
          <Button variant="subtle" size="compact-xs" onClick={() => tick(found, true)}>
            {t("Tick these")}
          </Button>
          <Button variant="subtle" size="compact-xs" onClick={() => tick(found, false)}>
            {t("Untick these")}
          </Button>
        </>
      )}
    />
  );
}

import { Autocomplete, Group, MultiSelect, Select, TagsInput } from "@mantine/core";
import { IconListCheck } from "@tabler/icons-react";
import { useState } from "react";
import { IconButton } from "../app/IconButton";
import { TypeIcon } from "../app/TypeIcon";
import type { ColumnChoice, ColumnInfo } from "../connection/protocol";
import { t } from "../language/translate";
import { ColumnChecklist } from "./ColumnChecklist";
import classes from "./Field.module.css";
import { useColumns, type ValueProps } from "./form";
import { spell, spellList } from "./values";

/** The list draws this many, and typing finds the rest. */
const SHOWN = 100;
/** More than this many are counted, and not listed in the field. */
const MAX_PILLS = 12;

function withTypes(known: ColumnInfo[]) {
  return ({ option }: { option: { value: string } }) => (
    <Group gap={7} wrap="nowrap" miw={0}>
      <TypeIcon type={known.find(({ name }) => name === option.value)?.type ?? "text"} />
      <span className="truncate">{option.value}</span>
    </Group>
  );
}

export function ColumnPicker({
  type,
  label,
  value,
  open,
  invalid,
  optional,
  onChange,
}: ValueProps<ColumnChoice>) {
  const { known, exact } = useColumns(type);
  const chosen = spell(value);
  const names = known.map(({ name }) => name);
  const common = {
    "aria-label": label,
    error: invalid,
    limit: SHOWN,
    renderOption: withTypes(known),
    placeholder: spell(open) || (optional ? t("Optional") : t("Choose a column")),
  };
  if (!exact)
    return (
      <Autocomplete
        {...common}
        data={names}
        value={chosen}
        onChange={(name) => onChange(name || null)}
      />
    );
  return (
    <Select
      {...common}
      searchable
      selectFirstOptionOnChange
      allowDeselect={false}
      nothingFoundMessage={t("No such column")}
      data={chosen && !names.includes(chosen) ? [chosen, ...names] : names}
      value={chosen || null}
      onChange={onChange}
      onFocus={(event) => event.target.select()}
    />
  );
}

export function ColumnsPicker({
  type,
  label,
  value,
  open,
  invalid,
  onChange,
}: ValueProps<ColumnChoice>) {
  const { known, exact } = useColumns(type);
  const chosen = spellList(value);
  const [listed, setListed] = useState(false);
  const change = (names: string[]) => onChange(names.length > 0 ? names : null);
  const automatic = spellList(open).slice(0, MAX_PILLS).join(", ");
  const common = {
    "aria-label": label,
    error: invalid,
    limit: SHOWN,
    renderOption: withTypes(known),
    placeholder: chosen.length > 0 ? "" : automatic || t("Choose columns"),
    data: known.map(({ name }) => name),
    value: chosen,
    onChange: change,
  };
  // Thousands of tags would freeze the page, also in the moment before the columns are known.
  if (!exact && chosen.length <= SHOWN) return <TagsInput {...common} splitChars={[]} />;
  if (listed || chosen.length > MAX_PILLS) {
    return (
      <ColumnChecklist
        label={label}
        columns={known}
        chosen={chosen}
        onChange={(names) => {
          setListed(true);
          change(names);
        }}
      />
    );
  }
  return (
    <div className={classes.row}>
      <MultiSelect
        {...common}
        searchable
        hidePickedOptions
        selectFirstOptionOnChange
        nothingFoundMessage={t("No such column")}
      />
      <IconButton
        icon={IconListCheck}
        variant="default"
        label={t("Tick them in a list")}
        onClick={() => setListed(true)}
      />
    </div>
  );
}

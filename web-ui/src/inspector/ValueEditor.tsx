import { Checkbox, MultiSelect, Select, TagsInput, TextInput } from "@mantine/core";
import type { Choice, ListOf } from "../connection/protocol";
import { t, translated } from "../language/translate";
import { ColumnPicker, ColumnsPicker } from "./ColumnPickers";
import { FilePicker } from "./FilePicker";
import type { ValueProps } from "./form";
import { KindEditor } from "./KindEditor";
import { GroupEditor, ListEditor } from "./ListEditor";
import { MapEditor } from "./MapEditor";
import { TypedInput } from "./TypedInput";
import { readAnything, readNumber, readNumbers, spell, spellList } from "./values";

/** The editor for any type of value. */
export function ValueEditor(props: ValueProps) {
  const { type, label, value, open, invalid, onChange } = props;
  switch (type.type) {
    case "Flag":
      return (
        <Checkbox
          size="xs"
          aria-label={label}
          checked={(value ?? open) === true}
          onChange={(event) => onChange(event.target.checked)}
        />
      );
    case "Quantity":
      return <TypedInput {...props} read={(text) => readNumber(text, type)} />;
    case "Text":
      return (
        <TextInput
          aria-label={label}
          error={invalid}
          value={visible(spell(value))}
          placeholder={visible(spell(open))}
          onChange={(event) => onChange(event.target.value.replaceAll(TAB, "\t") || null)}
        />
      );
    case "Choice":
      return (
        <Select
          aria-label={label}
          error={invalid}
          data={optionsOf(type)}
          allowDeselect={false}
          placeholder={props.optional ? t("Optional") : undefined}
          value={spell(value ?? open) || null}
          onChange={onChange}
        />
      );
    case "ColumnChoice":
      return <ColumnPicker {...props} type={type} />;
    case "FilePath":
      return <FilePicker {...props} type={type} />;
    case "Anything":
      return <TypedInput {...props} read={readAnything} />;
    case "ListOf":
      return <ManyValues {...props} type={type} />;
    case "MapOf":
      return <MapEditor {...props} type={type} />;
    case "Group":
      return <GroupEditor {...props} type={type} />;
    case "OneOf":
      return <KindEditor {...props} type={type} />;
  }
}

function ManyValues(props: ValueProps<ListOf>) {
  const { type, label, value, open, invalid, onChange } = props;
  const common = { "aria-label": label, error: invalid, value: spellList(value ?? open), onChange };
  switch (type.item.type) {
    case "ColumnChoice":
      return <ColumnsPicker {...props} type={type.item} />;
    case "Choice":
      return <MultiSelect {...common} data={optionsOf(type.item)} />;
    case "Text":
      return (
        <TagsInput {...common} splitChars={[]} isDuplicate={(tag, tags) => tags.includes(tag)} />
      );
    case "Quantity":
      return (
        <TypedInput
          {...props}
          read={readNumbers}
          write={(numbers) => spellList(numbers).join(", ")}
        />
      );
    default:
      return <ListEditor {...props} />;
  }
}

export function optionsOf({ options }: Choice) {
  return options.map(({ value, label }) => ({ value, label: translated(label) }));
}

/** A tab, as a separator for instance, would look like an empty field. */
const TAB = "⇥";
const visible = (text: string) => text.replaceAll("\t", TAB);

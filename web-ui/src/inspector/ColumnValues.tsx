import { Autocomplete, TagsInput } from "@mantine/core";
import { createContext, useContext } from "react";
import type { Json } from "../connection/protocol";
import { useInputProfile, type ValueProps } from "./form";
import { spell, spellList } from "./values";

/** The column that the nearest record around a field is about. */
export const SubjectColumn = createContext<Json | undefined>(undefined);

/** Text or texts, with the commonest values of a column to pick from. */
export function ColumnValues({ type, label, value, open, invalid, onChange }: ValueProps) {
  const bars = useInputProfile(useContext(SubjectColumn))?.bars ?? [];
  // The server cuts a very long text short, which would match nothing.
  const values = bars
    .filter(({ from, to, count }) => from === to && count > 0 && !from.endsWith("…"))
    .map(({ from }) => from);
  const common = {
    "aria-label": label,
    error: invalid,
    data: [...new Set(values)],
    placeholder: spellList(open).join(", "),
  };
  return type.type === "ListOf" ? (
    <TagsInput
      {...common}
      splitChars={[]}
      isDuplicate={(tag, tags) => tags.includes(tag)}
      value={spellList(value)}
      onChange={(tags) => onChange(tags.length > 0 ? tags : null)}
    />
  ) : (
    <Autocomplete
      {...common}
      value={spell(value)}
      filter={values.includes(spell(value)) ? ({ options }) => options : undefined}
      onChange={(text) => onChange(text || null)}
    />
  );
}

import { TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef, useState } from "react";
import { t } from "../language/translate";
import classes from "./ColumnList.module.css";

const ROW_HEIGHT = 32;
const VISIBLE_ROWS = 9.5;

interface Props<T> {
  label: string;
  columns: T[];
  row(column: T): ReactNode;
  /** What can be done to all the columns that the search has found. */
  footer?(found: T[]): ReactNode;
}

/** A row for each column, with a search. Only the rows in sight are drawn, so thousands are fine. */
export function ColumnList<T extends { name: string }>({ label, columns, row, footer }: Props<T>) {
  const [query, setQuery] = useState("");
  const scroller = useRef<HTMLDivElement>(null);
  const found = columns.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()));
  const rows = useVirtualizer({
    count: found.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  return (
    <fieldset className={classes.list} aria-label={label}>
      {columns.length > VISIBLE_ROWS && (
        <TextInput
          variant="unstyled"
          className={classes.search}
          aria-label={t("Search columns")}
          placeholder={t("Search columns")}
          leftSection={<IconSearch size={14} />}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      )}
      <div
        ref={scroller}
        style={{ height: Math.min(columns.length, VISIBLE_ROWS) * ROW_HEIGHT, overflowY: "auto" }}
      >
        <div style={{ height: rows.getTotalSize(), position: "relative" }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const column = found[index];
            return (
              column && (
                <div
                  key={column.name}
                  className={classes.row}
                  data-column
                  style={{ top: start, height: ROW_HEIGHT }}
                >
                  {row(column)}
                </div>
              )
            );
          })}
        </div>
      </div>
      {footer && <div className={classes.footer}>{footer(found)}</div>}
    </fieldset>
  );
}

export function ColumnName({ name }: { name: string }) {
  return (
    <span className={`truncate ${classes.name}`} title={name}>
      {name}
    </span>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: { value: string; label: string }[];
  emphasis?: string;
  onChange(value: string): void;
}

/** A quiet choice at the end of a row. */
export function RowChoice({ label, value, options, emphasis, onChange }: ChoiceProps) {
  return (
    <select
      className={classes.choice}
      aria-label={label}
      data-emphasis={emphasis}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

import { Autocomplete, Select, Slider, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconRestore } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { IconButton } from "../app/IconButton";
import type { Json, RowField, RowForm } from "../connection/protocol";
import { useNode, useUi, useWorkbench } from "../editor/context";
import { runInTurn } from "../editor/running";
import { withKey } from "../flow/changes";
import { isObject, type JsonObject, own } from "../flow/document";
import { ColumnList, ColumnName } from "../inspector/ColumnList";
import { TypedInput } from "../inspector/TypedInput";
import { readNumber, spell } from "../inspector/values";
import { t, translated } from "../language/translate";
import { Card } from "../results/views/Card";
import classes from "./Explaining.module.css";

/** A longer list of choices was cut off, so other texts may be typed. */
const MAX_LISTED = 99;
const TYPING_PAUSE = 250;

/** A row to change. Each change goes into the node's settings, and the node runs again. */
export function RowEditor({ form }: { form: RowForm }) {
  const { stated, change } = useRow(form.setting);
  return <RowCard title={translated(form.title)} form={form} stated={stated} onChange={change} />;
}

interface RowCardProps {
  title: string;
  form: Pick<RowForm, "fields" | "label" | "answer">;
  /** The values that differ from the typical ones, by column. */
  stated: JsonObject;
  onChange(stated: JsonObject): void;
}

export function RowCard({ title, form, stated, onChange }: RowCardProps) {
  return (
    <Card
      title={title}
      tools={
        <>
          <output className={`${classes.answer} truncate`}>
            {form.label}: <strong>{form.answer}</strong>
          </output>
          <IconButton
            small
            icon={IconRestore}
            label={t("Back to typical values")}
            disabled={Object.keys(stated).length === 0}
            onClick={() => onChange({})}
          />
        </>
      }
    >
      <div className={classes.fields}>
        <ColumnList
          label={title}
          columns={form.fields}
          row={(field) => (
            <>
              <ColumnName name={field.name} />
              <Cell
                field={field}
                text={spell(own(stated, field.name) ?? field.value)}
                onChange={(text) => onChange(withKey(stated, field.name, text))}
              />
            </>
          )}
        />
      </div>
    </Card>
  );
}

function useRow(setting: string) {
  const bench = useWorkbench();
  const node = useUi((ui) => ui.watched) ?? "";
  const row = own(useNode(node)?.settings, setting);
  const turn = useRef(Promise.resolve());
  // Two that waited for the same run would both start when it ends.
  const rerun = useDebouncedCallback(
    () => {
      turn.current = turn.current.then(() =>
        runInTurn(bench, [node], bench.ui.getState().resultsTab),
      );
    },
    { delay: TYPING_PAUSE, flushOnUnmount: true },
  );
  return {
    stated: isObject(row) ? row : {},
    change(changed: JsonObject) {
      const value = Object.keys(changed).length > 0 ? changed : null;
      bench.edit(
        (draft) => draft.set(["nodes", node, "settings", setting], value),
        `${node}.${setting}`,
      );
      rerun();
    },
  };
}

interface CellProps {
  field: RowField;
  text: string;
  onChange(text: Json): void;
}

function Cell(props: CellProps) {
  const { field, text, onChange } = props;
  const common = { "aria-label": field.name, value: text };
  if (field.type === "number" || field.type === "integer") return <NumberCell {...props} />;
  if (field.type === "date" || field.type === "timestamp") {
    return (
      <div data-wide>
        <TextInput
          {...common}
          type={field.type === "date" ? "date" : "datetime-local"}
          max={field.type === "date" ? "9999-12-31" : "9999-12-31T23:59"}
          onChange={({ target }) => onChange(target.value)}
        />
      </div>
    );
  }
  return (
    <div data-wide>
      {field.choices.length > MAX_LISTED ? (
        <Autocomplete {...common} data={field.choices} onChange={onChange} />
      ) : (
        <Select
          {...common}
          searchable
          allowDeselect={false}
          data={[...new Set([...field.choices, text])].filter(Boolean)}
          onChange={onChange}
        />
      )}
    </div>
  );
}

function NumberCell({ field: { name, type, min, max }, text, onChange }: CellProps) {
  const [dragged, setDragged] = useState<number>();
  const value = dragged ?? (text === "" ? null : Number(text));
  const span = (max ?? 0) - (min ?? 0);
  const fine = 10 ** Math.floor(Math.log10(span / 30));
  const step = type === "integer" ? Math.max(1, fine) : fine;
  return (
    <>
      {span > 0 ? (
        <Slider
          size="xs"
          thumbSize={12}
          thumbLabel={t("Slide {column}", { column: name })}
          label={null}
          min={min ?? 0}
          max={max ?? 0}
          step={step}
          precision={Math.max(0, -Math.round(Math.log10(step)))}
          value={value ?? min ?? 0}
          onChange={setDragged}
          onChangeEnd={(number) => {
            onChange(number);
            setDragged(undefined);
          }}
        />
      ) : (
        <span />
      )}
      <TypedInput
        label={name}
        value={value ?? ""}
        open={t("missing")}
        read={(typed) =>
          typed.trim() === "" ? { value: "" } : readNumber(typed, { whole: false })
        }
        onChange={onChange}
      />
    </>
  );
}

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { StandardSQL } from "@codemirror/lang-sql";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { keymap, placeholder, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useContext, useRef } from "react";
import { t } from "../language/translate";
import { InsertParameter } from "../parameters/InsertParameter";
import { ColumnPicker } from "./ColumnPickers";
import { useCodeEditor } from "./codeEditor";
import { FormContext, useColumns, type ValueProps } from "./form";
import classes from "./SqlEditor.module.css";
import { complete, quoted } from "./sql";
import { spell } from "./values";

const COLORS = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName], color: "var(--accent)", fontWeight: "600" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.special(tags.string), color: "inherit" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

/** Tab leaves the editor, unless it completes a word. */
const KEYS = [{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap];

export default function SqlEditor({ label, value, open, invalid, onChange }: ValueProps) {
  const { known } = useColumns();
  const { form } = useContext(FormContext);
  const latestForm = useRef(form);
  latestForm.current = form;
  const columns = () => {
    const ofAllPorts = Object.values(latestForm.current?.columns ?? {}).flatMap(
      (table) => table.known,
    );
    return [...new Map(ofAllPorts.map((column) => [column.name, column])).values()];
  };
  const { host, text, insert } = useCodeEditor(label, value ?? open, onChange, () => [
    StandardSQL.language,
    syntaxHighlighting(COLORS),
    autocompletion({
      override: [(context) => complete(context, columns())],
      icons: false,
      tooltipClass: () => classes.completions ?? "",
    }),
    tooltips({ parent: document.body }),
    bracketMatching(),
    closeBrackets(),
    keymap.of(KEYS),
    placeholder(t("Start typing a column or a function")),
  ]);
  return (
    <>
      <div ref={host} className={classes.editor} data-invalid={invalid || undefined} />
      {known.length > 0 && (
        <ColumnPicker
          key={text}
          type={{ type: "ColumnChoice", types: [], port: null }}
          label={t("Insert a column")}
          value={null}
          open={t("Insert a column")}
          onChange={(name) => name && insert(quoted(spell(name)))}
        />
      )}
      <InsertParameter key={`parameter ${text}`} insert={insert} />
    </>
  );
}

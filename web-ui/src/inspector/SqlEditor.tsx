import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StandardSQL } from "@codemirror/lang-sql";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useContext, useEffect, useEffectEvent, useRef } from "react";
import { t } from "../language/translate";
import { ColumnPicker } from "./ColumnPickers";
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

/** Tab leaves the editor, unless it completes a word. Ctrl+Enter runs the flow. */
const KEYS = [
  { key: "Tab", run: acceptCompletion },
  ...closeBracketsKeymap,
  ...historyKeymap,
  ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
];

export default function SqlEditor({ label, value, open, invalid, onChange }: ValueProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const { known } = useColumns();
  const text = spell(value ?? open);
  const { form } = useContext(FormContext);
  const columns = useEffectEvent(() => {
    const ofAllPorts = Object.values(form?.columns ?? {}).flatMap((table) => table.known);
    return [...new Map(ofAllPorts.map((column) => [column.name, column])).values()];
  });
  const typed = useEffectEvent(onChange);

  useEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      extensions: [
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
        history(),
        keymap.of(KEYS),
        placeholder(t("Start typing a column or a function")),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((change) => change.annotation(Transaction.remote)))
            typed(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label]);

  useEffect(() => {
    const shown = view.current?.state.doc.toString();
    if (shown === undefined || shown === text) return;
    view.current?.dispatch({
      changes: { from: 0, to: shown.length, insert: text },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [text]);

  const insert = (name: string) => {
    view.current?.dispatch(view.current.state.replaceSelection(quoted(name)));
    view.current?.focus();
  };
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
          onChange={(name) => name && insert(spell(name))}
        />
      )}
    </>
  );
}

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Json } from "../connection/protocol";
import { chips } from "../parameters/chips";
import { textOf, valueOfText } from "../parameters/references";

/** Ctrl+Enter runs the flow. */
const KEYS = [...historyKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter")];

/** An editor, in the element that gets `host`, of a text that may hold parameters. */
export function useCodeEditor(
  label: string,
  value: Json,
  onChange: (value: Json) => void,
  more: () => Extension,
) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const text = textOf(value);
  const typed = useEffectEvent((changed: string) => onChange(valueOfText(changed)));
  const ownExtensions = useEffectEvent(more);

  useEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      extensions: [
        ownExtensions(),
        chips,
        history(),
        keymap.of(KEYS),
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

  const insert = (piece: string) => {
    view.current?.dispatch(view.current.state.replaceSelection(piece));
    view.current?.focus();
  };
  return { host, text, insert };
}

import { EditorState } from "@codemirror/state";
import { useCodeEditor } from "../inspector/codeEditor";
import type { ValueProps } from "../inspector/form";
import classes from "../inspector/SqlEditor.module.css";

const ONE_LINE = EditorState.transactionFilter.of((change) =>
  change.newDoc.lines > change.startState.doc.lines && change.isUserEvent("input") ? [] : change,
);

/** A text with parameters in it, such as a path. */
export default function JoinedText({ label, value, invalid, onChange }: ValueProps) {
  const { host } = useCodeEditor(label, value, onChange, () => ONE_LINE);
  return (
    <div ref={host} className={classes.editor} data-line data-invalid={invalid || undefined} />
  );
}

import { memo } from "react";
import { Guard } from "../app/Guard";
import { useUi } from "../editor/context";
import { noteOfItem } from "../flow/document";
import { t } from "../language/translate";
import { FlowPane } from "./FlowPane";
import classes from "./Inspector.module.css";
import { NodePane } from "./NodePane";
import { NotePane, SelectionPane } from "./OtherPanes";

/** The settings of whatever is selected or, if nothing is, of the flow. */
export const Inspector = memo(function Inspector() {
  const selection = useUi((ui) => ui.selection);
  return (
    <aside className={classes.inspector} aria-label={t("Settings")}>
      <Guard key={selection[0]}>
        <Pane selection={selection} />
      </Guard>
    </aside>
  );
});

function Pane({ selection }: { selection: string[] }) {
  const [item] = selection;
  if (item === undefined) return <FlowPane />;
  if (selection.length > 1) return <SelectionPane count={selection.length} />;
  const note = noteOfItem(item);
  return note === undefined ? <NodePane node={item} /> : <NotePane note={note} />;
}

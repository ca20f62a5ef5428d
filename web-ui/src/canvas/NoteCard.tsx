import { type NodeProps, NodeResizer } from "@xyflow/react";
import { useFlow, useWorkbench } from "../editor/context";
import { focusSettings } from "../editor/selected";
import { noteOfItem, own, readNote } from "../flow/document";
import { move } from "../flow/layout";
import { t } from "../language/translate";
import classes from "./NoteCard.module.css";

export function noteColors(): Record<string, string> {
  return {
    yellow: t("Yellow"),
    green: t("Green"),
    blue: t("Blue"),
    violet: t("Violet"),
    pink: t("Pink"),
    gray: t("Grey"),
  };
}

export const hueOf = (color: string) =>
  `var(--mantine-color-${own(noteColors(), color) ? color : "yellow"}-5)`;

export function NoteCard({ id, selected }: NodeProps) {
  const bench = useWorkbench();
  const name = noteOfItem(id) ?? "";
  const { text, color } = readNote(useFlow(({ document }) => own(document.notes, name)));
  return (
    <>
      <NodeResizer
        isVisible={selected}
        minWidth={120}
        minHeight={48}
        onResizeEnd={(_, { x, y, width, height }) =>
          bench.edit((draft) => {
            move(draft, id, [x, y]);
            draft.set(["notes", name, "size"], [Math.round(width), Math.round(height)]);
          })
        }
      />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the key E does the same. */}
      <div className={classes.note} style={{ color: hueOf(color) }} onDoubleClick={focusSettings}>
        <p data-empty={!text || undefined}>{text || t("Double-click to write")}</p>
      </div>
    </>
  );
}

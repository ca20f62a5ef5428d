import { Button, ColorSwatch, Group, Textarea } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import { hueOf, noteColors } from "../canvas/NoteCard";
import { ActionButton, useAction } from "../editor/ActionButton";
import type { ActionName } from "../editor/actions/all";
import { useFlow, useGraph, useWorkbench } from "../editor/context";
import { own, readNote } from "../flow/document";
import { t } from "../language/translate";
import { PlainField } from "./Field";
import classes from "./Inspector.module.css";

export function NotePane({ note }: { note: string }) {
  const bench = useWorkbench();
  const { text, color } = readNote(useFlow(({ document }) => own(document.notes, note)));
  const set = (key: string, value: string) =>
    bench.edit((draft) => draft.set(["notes", note, key], value), `${note}.${key}`);
  return (
    <>
      <div className={classes.head}>
        <h2 style={{ flex: 1 }}>{t("Note")}</h2>
        <ActionButton name="delete" />
      </div>
      <div className={classes.body} id="settings">
        <PlainField label={t("Text")}>
          <Textarea
            aria-label={t("Text")}
            autosize
            minRows={5}
            value={text}
            onChange={(event) => set("text", event.target.value)}
          />
        </PlainField>
        <PlainField label={t("Colour")}>
          <Group gap={8}>
            {Object.entries(noteColors()).map(([value, name]) => (
              <ColorSwatch
                key={value}
                component="button"
                size={26}
                color={hueOf(value)}
                aria-label={name}
                aria-pressed={value === color}
                onClick={() => set("color", value)}
              >
                {value === color && <IconCheck size={15} color="#000" />}
              </ColorSwatch>
            ))}
          </Group>
        </PlainField>
      </div>
    </>
  );
}

const FOR_MANY: ActionName[] = ["makeComponent", "duplicate", "copy", "bypass", "delete"];

export function SelectionPane({ count }: { count: number }) {
  return (
    <>
      <div className={classes.head}>
        <h2>{t("{count} selected", { count })}</h2>
      </div>
      <div className={classes.body} style={{ gap: 8 }}>
        {FOR_MANY.map((name) => (
          <WideButton key={name} name={name} />
        ))}
      </div>
    </>
  );
}

function WideButton({ name }: { name: ActionName }) {
  useGraph();
  const action = useAction(name);
  return (
    <Button
      variant="default"
      justify="start"
      leftSection={<action.icon size={16} />}
      disabled={!action.enabled}
      onClick={action.perform}
    >
      {action.title}
    </Button>
  );
}

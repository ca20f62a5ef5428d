import { Button, Divider, Tooltip, UnstyledButton } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import {
  IconCheck,
  IconCloudOff,
  IconPlayerPlayFilled,
  IconPlayerStopFilled,
} from "@tabler/icons-react";
import { Preferences } from "../app/Preferences";
import { HOME } from "../app/route";
import { useLink } from "../connection/server";
import { withoutSuffix } from "../flow/paths";
import { renameFlow } from "../home/flows";
import { t } from "../language/translate";
import { VenueMenu } from "../venue/VenueMenu";
import { ActionButton, useAction } from "./ActionButton";
import { useFlow } from "./context";
import classes from "./Editor.module.css";
import { shortcutOf } from "./shortcuts";

export function TopBar() {
  const file = useFlow((state) => state.file);
  const name = useFlow(({ document }) => document.name) || withoutSuffix(file);
  const hasParameters = useFlow(({ outline }) => outline.parameters.length > 0);
  useDocumentTitle(`${name} – Opflow`);
  return (
    <header className={classes.bar}>
      <a href={HOME} className={classes.home}>
        <img src="/logo.svg" alt="" width={24} height={24} />
        {t("Flows")}
      </a>
      <span className={classes.slash} aria-hidden>
        /
      </span>
      <h1 className={classes.name}>
        <Tooltip label={t("Rename")}>
          <UnstyledButton className="truncate" onClick={() => renameFlow({ file, name })}>
            {name}
          </UnstyledButton>
        </Tooltip>
      </h1>
      <SaveState />
      <ActionButton name="undo" />
      <ActionButton name="redo" />
      <Divider orientation="vertical" m={6} my={13} />
      <ActionButton name="togglePalette" />
      <ActionButton name="toggleResults" />
      <ActionButton name="commands" />
      <ActionButton name="history" />
      <ActionButton name="report" />
      <ActionButton name="python" />
      <ActionButton name="export" />
      <Divider orientation="vertical" m={6} my={13} />
      <Preferences />
      {hasParameters && <ActionButton name="runWithParameters" />}
      <VenueMenu />
      <RunButton />
    </header>
  );
}

function SaveState() {
  const unsaved = useFlow((state) => state.unsaved > 0);
  const offline = useLink() !== "open";
  return (
    <span className={classes.saveState} role="status" data-offline={offline || undefined}>
      {offline ? <IconCloudOff size={15} /> : <IconCheck size={15} opacity={unsaved ? 0 : 1} />}
      {offline ? t("Reconnecting…") : unsaved ? t("Saving…") : t("Saved")}
    </span>
  );
}

function RunButton() {
  const running = useFlow((state) => state.running);
  const action = useAction(running ? "stop" : "runAll");
  const Glyph = running ? IconPlayerStopFilled : IconPlayerPlayFilled;
  return (
    <Button
      title={shortcutOf(action)}
      ml={8}
      h={32}
      miw={104}
      color={running ? "red.9" : undefined}
      leftSection={<Glyph size={14} />}
      disabled={!action.enabled}
      onClick={action.perform}
    >
      {action.title}
    </Button>
  );
}

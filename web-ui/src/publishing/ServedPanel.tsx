import { Button, Group, Loader, Stack, Text } from "@mantine/core";
import { askToConfirm, closeDialog, showDialog } from "../app/dialogs";
import { Message } from "../app/Message";
import { complain, inform } from "../app/notify";
import type { ServedVersion } from "../connection/protocol";
import { timeAgo } from "../language/format";
import { t } from "../language/translate";
import { FileVersions } from "../models/Versions";
import { lookAgain, stopServing, useServed } from "./served";
import { TryOut } from "./TryOut";

export function showServed(name: string): void {
  showDialog(t("Served model “{name}”", { name }), <ServedPanel name={name} />, 900);
}

export function askToStop(name: string): void {
  askToConfirm({
    title: t("Stop serving “{name}”?", { name }),
    consequence: t(
      "Programs that ask it for predictions will get an error. Its file moves to outputs.",
    ),
    confirm: t("Stop serving"),
    onConfirm() {
      closeDialog();
      stopServing(name).then(
        (path) => inform(t("“{name}” is no longer served. Its file is {path}.", { name, path })),
        complain,
      );
    },
  });
}

export function describe({ number, label, flow }: ServedVersion): string {
  const what = t("Version {number}, predicts {label}", { number, label });
  return flow ? `${what} · ${flow}` : what;
}

function ServedPanel({ name }: { name: string }) {
  const all = useServed();
  const served = all?.find((model) => model.name === name);
  if (!all) return <Loader size="sm" />;
  if (!served) return <Message tone="notice">{t("This model is no longer served.")}</Message>;
  const { version, problem } = served;
  return (
    <Stack gap="sm">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" c="dimmed" truncate>
          {version && `${describe(version)} · ${timeAgo(version.modified)}`}
        </Text>
        <Button variant="default" flex="none" onClick={() => askToStop(name)}>
          {t("Stop serving")}
        </Button>
      </Group>
      {problem && (
        <Message tone={version ? "problem" : "failure"}>
          {problem} {version && t("Until then, the model before it answers.")}
        </Message>
      )}
      {version && <TryOut name={name} version={version} />}
      {version?.number !== 1 && (
        <FileVersions path={`models/${name}.opmodel`} revision={served} onRestored={lookAgain} />
      )}
    </Stack>
  );
}

import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { closeDialog, showDialog } from "../app/dialogs";
import { Message } from "../app/Message";
import type { End } from "../flow/Graph";
import { t } from "../language/translate";
import { predictPath, suggestedName } from "./request";
import { showServed } from "./ServedPanel";
import { publish, useServed, wouldSurprise } from "./served";

export function askToPublish(flow: string, model: End): void {
  showDialog(t("Publish this model"), <PublishForm flow={flow} model={model} />);
}

function PublishForm({ flow, model }: { flow: string; model: End }) {
  const [typed, setTyped] = useState(() => suggestedName(flow));
  const name = typed.trim();
  const served = useServed();
  const publishing = useMutation({
    mutationFn: (anyway: boolean) => publish(name, flow, model, anyway),
    onSuccess() {
      closeDialog();
      showServed(name);
    },
  });
  const { error } = publishing;
  const warned = wouldSurprise(error);
  const replaces = served?.some((other) => other.name === name);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        publishing.mutate(false);
      }}
    >
      <Stack gap="sm">
        <TextInput
          data-autofocus
          size="sm"
          label={t("Name")}
          description={t("Other programs will ask for predictions at {path}", {
            path: predictPath(name),
          })}
          value={typed}
          readOnly={publishing.isPending}
          onChange={({ target }) => {
            setTyped(target.value);
            publishing.reset();
          }}
          onFocus={(event) => event.target.select()}
        />
        {replaces && !publishing.isPending && (
          <Text size="sm">
            {t("A model of this name is served. This one takes over, and that one is kept.")}
          </Text>
        )}
        {error && <Message tone={warned ? "problem" : "failure"}>{error.message}</Message>}
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={closeDialog}>
            {t("Cancel")}
          </Button>
          {warned ? (
            <Button key="anyway" color="red.9" onClick={() => publishing.mutate(true)}>
              {t("Replace it anyway")}
            </Button>
          ) : (
            <Button type="submit" disabled={!name || !served} loading={publishing.isPending}>
              {replaces ? t("Replace") : t("Publish")}
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}

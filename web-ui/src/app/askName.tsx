import { Button, Group, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useState } from "react";
import { t } from "../language/translate";

interface Question {
  title: string;
  confirm: string;
  name: string;
  onAnswer(name: string): void;
}

export function askName(question: Question): void {
  modals.open({
    title: question.title,
    size: "sm",
    closeButtonProps: { "aria-label": t("Close") },
    children: <NameForm {...question} />,
  });
}

function NameForm({ confirm, name: initial, onAnswer }: Question) {
  const [name, setName] = useState(initial);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        modals.closeAll();
        onAnswer(name.trim());
      }}
    >
      <TextInput
        data-autofocus
        size="sm"
        aria-label={t("Name")}
        value={name}
        onChange={(event) => setName(event.target.value)}
        onFocus={(event) => event.target.select()}
      />
      <Group justify="end" gap="xs" mt="md">
        <Button variant="default" onClick={() => modals.closeAll()}>
          {t("Cancel")}
        </Button>
        <Button type="submit" disabled={!name.trim()}>
          {confirm}
        </Button>
      </Group>
    </form>
  );
}

import { TextInput } from "@mantine/core";
import { useState } from "react";
import { t } from "../language/translate";
import { closeDialog, DialogForm, showDialog } from "./dialogs";

interface Question {
  title: string;
  confirm: string;
  name: string;
  onAnswer(name: string): void;
}

export function askName(question: Question): void {
  showDialog(question.title, <NameForm {...question} />, "sm");
}

function NameForm({ confirm, name: initial, onAnswer }: Question) {
  const [name, setName] = useState(initial);
  return (
    <DialogForm
      confirm={confirm}
      disabled={!name.trim()}
      onConfirm={() => {
        closeDialog();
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
    </DialogForm>
  );
}

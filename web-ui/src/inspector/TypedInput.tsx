import { TextInput } from "@mantine/core";
import equal from "fast-deep-equal";
import { useState } from "react";
import type { Json } from "../connection/protocol";
import type { ValueProps } from "./form";
import { type Reading, spell } from "./values";

interface Props extends Omit<ValueProps, "type"> {
  read(text: string): Reading;
  write?(value: Json): string;
}

/** A field whose text must be read. What is half typed, such as "1e-", stays as it is typed. */
export function TypedInput({ label, value, open, invalid, onChange, read, write = spell }: Props) {
  const [typed, setTyped] = useState<{ text: string; value: Json; fault?: string }>();
  // An undo, or another tab, may have changed the value since.
  const current = typed && equal(typed.value, value) ? typed : undefined;
  return (
    <TextInput
      aria-label={label}
      autoComplete="off"
      value={current?.text ?? write(value)}
      placeholder={write(open)}
      error={current?.fault ?? invalid}
      onChange={({ target: { value: text } }) => {
        const reading = read(text);
        setTyped({ text, value, ...reading });
        if ("value" in reading) onChange(reading.value);
      }}
    />
  );
}

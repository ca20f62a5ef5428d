import { Button, type ButtonProps, CopyButton } from "@mantine/core";
import { IconCheck, IconCopy } from "@tabler/icons-react";
import { t } from "../language/translate";

/** The button that puts a text on the clipboard. */
export function Copy({ text, size }: { text: string; size?: ButtonProps["size"] }) {
  return (
    <CopyButton value={text}>
      {({ copied, copy }) => (
        <Button
          variant="default"
          size={size}
          flex="none"
          leftSection={copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
          onClick={copy}
        >
          {t("Copy")}
        </Button>
      )}
    </CopyButton>
  );
}

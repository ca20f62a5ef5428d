import { Button, Group, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { ReactNode } from "react";
import { t } from "../language/translate";

const closeButton = () => ({ closeButtonProps: { "aria-label": t("Close") } });

export function showDialog(title: string, children: ReactNode, size?: string | number): void {
  modals.open({ title, children, size, ...closeButton() });
}

export const closeDialog = () => modals.closeAll();

interface Danger {
  title: string;
  consequence: string;
  confirm: string;
  onConfirm(): void;
}

/** Asks before something that cannot be undone. The question lies above any other dialog. */
export function askToConfirm({ title, consequence, confirm, onConfirm }: Danger): void {
  modals.openConfirmModal({
    title,
    zIndex: 250,
    children: <Text size="sm">{consequence}</Text>,
    labels: { confirm, cancel: t("Cancel") },
    confirmProps: { color: "red.9" },
    onConfirm,
    ...closeButton(),
  });
}

interface Props {
  confirm: string;
  disabled?: boolean;
  /** Stands apart from the two buttons. */
  aside?: ReactNode;
  onConfirm(): void;
  children: ReactNode;
}

/** A dialog's fields, above the buttons that confirm and cancel it. */
export function DialogForm({ confirm, disabled, aside, onConfirm, children }: Props) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onConfirm();
      }}
    >
      <Stack gap={14}>{children}</Stack>
      <Group justify="end" gap="xs" mt="md">
        {aside}
        <Button variant="default" ml="auto" onClick={closeDialog}>
          {t("Cancel")}
        </Button>
        <Button type="submit" disabled={disabled}>
          {confirm}
        </Button>
      </Group>
    </form>
  );
}

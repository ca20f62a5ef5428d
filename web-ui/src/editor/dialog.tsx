import { Button, Group, Stack } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { ReactNode } from "react";
import { t } from "../language/translate";
import { WorkbenchContext } from "./context";
import type { Workbench } from "./Workbench";

/** Opens a dialog about the open flow. */
export function openDialog(bench: Workbench, title: string, content: ReactNode): void {
  modals.open({
    title,
    closeButtonProps: { "aria-label": t("Close") },
    children: <WorkbenchContext value={bench}>{content}</WorkbenchContext>,
  });
}

export const closeDialog = () => modals.closeAll();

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

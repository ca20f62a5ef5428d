import { Progress } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";
import { queries } from "../connection/server";
import { upload } from "../connection/transfers";
import { t } from "../language/translate";

function show(
  message: ReactNode,
  color: string,
  autoClose: number | false,
  title?: string,
): string {
  return notifications.show({
    title,
    message,
    color,
    autoClose,
    withBorder: true,
    closeButtonProps: { "aria-label": t("Close") },
  });
}

export const inform = (message: ReactNode) => show(message, "indigo", 7000);
export const warn = (message: string) => show(message, "orange", 7000);

export function complain(error: unknown): void {
  show(error instanceof Error ? error.message : String(error), "red", 12_000);
}

/** Uploads a data file under a progress bar, and gives its path. */
export async function uploadWithProgress(file: File): Promise<string> {
  const title = t("Uploading {name}", { name: file.name });
  const bar = (fraction: number) => <Progress value={100 * fraction} mt={6} aria-label={title} />;
  const id = show(bar(0), "indigo", false, title);
  try {
    const path = await upload(file, (fraction) =>
      notifications.update({ id, message: bar(fraction) }),
    );
    void queries.invalidateQueries({ queryKey: ["data-files"] });
    return path;
  } finally {
    notifications.hide(id);
  }
}

import { Select } from "@mantine/core";
import { IconVariable } from "@tabler/icons-react";
import { useFlow } from "../editor/context";
import { t } from "../language/translate";
import { markOf } from "./references";

/** Puts one of the flow's parameters into a text, if the flow has any. */
export function InsertParameter({ insert }: { insert(mark: string): void }) {
  const names = Object.keys(useFlow(({ document }) => document.parameters) ?? {});
  if (names.length === 0) return null;
  return (
    <Select
      aria-label={t("Insert a parameter")}
      placeholder={t("Insert a parameter")}
      leftSection={<IconVariable size={14} />}
      data={names}
      value={null}
      onChange={(name) => name && insert(markOf(name))}
    />
  );
}

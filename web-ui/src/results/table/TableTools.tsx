import { Menu, Text } from "@mantine/core";
import { IconDownload, IconFileSpreadsheet, IconFileTypeCsv } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { IconButton } from "../../app/IconButton";
import { complain } from "../../app/notify";
import { download, tableAddress } from "../../connection/transfers";
import { useFlow, useGraph } from "../../editor/context";
import { columnCount, rowCount } from "../../language/format";
import { t } from "../../language/translate";
import type { TableSource } from "./blocks";

export function TableTools({ table: { node, port, info } }: { table: TableSource }) {
  const file = useFlow((state) => state.file);
  const unused =
    useGraph().outOf(node).length === 0 && info.columns.every(({ role }) => role === "feature");
  const saving = useMutation({
    mutationFn: (format: string) =>
      download(tableAddress(file, node, port, format), `${node}.${format}`),
    onError: complain,
  });
  return (
    <>
      {unused && (
        <Text fz={12} c="var(--accent)" mr="sm" visibleFrom="lg">
          {t("Click a column to predict it")}
        </Text>
      )}
      <Text fz={12} c="dimmed" mr={6}>
        {rowCount(info.rows)} · {columnCount(info.columns.length)}
      </Text>
      <Menu position="bottom-end">
        <Menu.Target>
          <IconButton
            icon={IconDownload}
            label={t("Download the table")}
            loading={saving.isPending}
          />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            leftSection={<IconFileTypeCsv size={16} />}
            onClick={() => saving.mutate("csv")}
          >
            CSV
          </Menu.Item>
          <Menu.Item
            leftSection={<IconFileSpreadsheet size={16} />}
            onClick={() => saving.mutate("xlsx")}
          >
            Excel
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </>
  );
}

import { Button, Text } from "@mantine/core";
import { IconFileSpreadsheet, IconUpload } from "@tabler/icons-react";
import { useAction } from "../editor/ActionButton";
import { t } from "../language/translate";
import classes from "./Canvas.module.css";

/** What an empty canvas says. */
export function Invitation() {
  const addFile = useAction("addFile");
  return (
    <div className={classes.invitation}>
      <IconFileSpreadsheet size={44} stroke={1.2} color="var(--accent)" />
      <Text fz={17} fw={600}>
        {t("Drop a data file here to begin")}
      </Text>
      <Text size="xs" c="dimmed">
        {t("Or drag an operator from the left, or double-click to search for one.")}
      </Text>
      <Button
        mt={8}
        variant="default"
        leftSection={<IconUpload size={15} />}
        onClick={addFile.perform}
      >
        {t("Choose a file")}
      </Button>
    </div>
  );
}

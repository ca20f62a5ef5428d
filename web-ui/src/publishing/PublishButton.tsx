import { Button } from "@mantine/core";
import { IconWorldUpload } from "@tabler/icons-react";
import { useWorkbench } from "../editor/context";
import type { End } from "../flow/Graph";
import { t } from "../language/translate";
import { askToPublish } from "./PublishForm";

export function PublishButton({ model }: { model: End }) {
  const bench = useWorkbench();
  return (
    <Button
      variant="default"
      h={26}
      mr={4}
      leftSection={<IconWorldUpload size={14} />}
      onClick={() => askToPublish(bench.session.state.file, model)}
    >
      {t("Publish")}
    </Button>
  );
}

import { Button, Center, EmptyState, Loader } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { NodeStatus } from "../connection/protocol";
import { useFlow, useGraph, useWorkbench } from "../editor/context";
import { run } from "../editor/running";
import { t } from "../language/translate";
import classes from "./ResultsPanel.module.css";

/** Why a node has nothing to show. */
export function NoResult({
  node,
  status,
  error,
}: {
  node: string;
  status?: NodeStatus;
  error: Error | null;
}) {
  const bench = useWorkbench();
  const running = useFlow((state) => state.running);
  switch (status?.state) {
    case "failed":
      return <Blank title={t("This node failed")} description={status.problems[0]?.message} />;
    case "held-back":
      return (
        <Blank
          title={t("This node was held back")}
          description={t("It did not run, because a quality gate or a node before it failed.")}
        />
      );
    case "not-ready":
      return (
        <Blank
          title={t("This node is not ready")}
          description={status.problems[0]?.message ?? t("A node before it needs attention.")}
        />
      );
    case "bypassed":
      return (
        <Blank
          title={t("This node is bypassed")}
          description={t("It hands its input on unchanged.")}
        />
      );
    case "done":
      return (
        <Blank
          title={t("Done")}
          description={error?.message ?? t("This node has nothing to show.")}
        />
      );
    default:
      return (
        <Blank title={t("This node has not run yet")}>
          <Button
            leftSection={<IconPlayerPlayFilled size={13} />}
            disabled={running}
            onClick={() => run(bench, [node])}
          >
            {t("Run to here")}
          </Button>
        </Blank>
      );
  }
}

export function Blank(props: { title: string; description?: string; children?: ReactNode }) {
  return (
    <Center flex={1} p="md" mih={0}>
      <EmptyState size="sm" {...props} />
    </Center>
  );
}

export function Waiting() {
  const graph = useGraph();
  const busy = useFlow(
    ({ statuses }) => [...statuses].find(([, { state }]) => state === "running")?.[0],
  );
  return (
    <Center flex={1} className={classes.waiting}>
      <Loader size="sm" />
      {busy && t("“{node}” is running…", { node: graph.title(busy) })}
    </Center>
  );
}

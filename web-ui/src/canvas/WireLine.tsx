import { BaseEdge, type EdgeProps, getBezierPath } from "@xyflow/react";
import { memo } from "react";
import { useFlow, useUi } from "../editor/context";

export const WireLine = memo(function WireLine(props: EdgeProps) {
  const aimedAt = useUi((ui) => ui.spliceInto === props.id);
  const flowing = useFlow(({ statuses }) => statuses.get(props.target)?.state === "running");
  const [path] = getBezierPath(props);
  return (
    <BaseEdge
      path={path}
      interactionWidth={44}
      data-aimed-at={aimedAt || undefined}
      data-flowing={flowing || undefined}
    />
  );
});

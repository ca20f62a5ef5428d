import { BaseEdge, type EdgeProps, EdgeToolbar, getBezierPath } from "@xyflow/react";
import { memo } from "react";
import { ActionButton } from "../editor/ActionButton";
import { useFlow, useUi } from "../editor/context";
import classes from "./Canvas.module.css";

export const WireLine = memo(function WireLine(props: EdgeProps) {
  const aimedAt = useUi((ui) => ui.spliceInto === props.id);
  const alone = useUi(
    (ui) =>
      ui.selection.length === 0 &&
      ui.selectedWires.length === 1 &&
      ui.selectedWires[0] === props.id,
  );
  const flowing = useFlow(({ statuses }) => statuses.get(props.target)?.state === "running");
  const [path, x, y] = getBezierPath(props);
  return (
    <>
      <BaseEdge
        path={path}
        interactionWidth={44}
        data-aimed-at={aimedAt || undefined}
        data-flowing={flowing || undefined}
      />
      {alone && (
        <EdgeToolbar
          edgeId={props.id}
          x={x}
          y={y - 8}
          alignY="bottom"
          isVisible
          className={`nopan ${classes.wireTools}`}
        >
          <ActionButton small name="addOperator" />
          <ActionButton small name="delete" />
        </EdgeToolbar>
      )}
    </>
  );
});

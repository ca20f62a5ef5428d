import { Background, MiniMap, Panel, ReactFlow, SelectionMode } from "@xyflow/react";
import { memo, useMemo, useRef } from "react";
import { useCatalog } from "../connection/server";
import { ActionButton } from "../editor/ActionButton";
import { useFlow, useUi, useWorkbench } from "../editor/context";
import { itemsOf } from "../flow/clipboard";
import { t } from "../language/translate";
import { colorOf } from "../palette/OperatorIcon";
import classes from "./Canvas.module.css";
import { ContextMenu } from "./ContextMenu";
import { fitOf, MINIMAP, useCamera, ZOOM } from "./camera";
import { Invitation } from "./Invitation";
import { useItems } from "./items";
import { NoteCard } from "./NoteCard";
import { OperatorCard } from "./OperatorCard";
import { pointingAt } from "./pointing";
import { WireLine } from "./WireLine";
import { wiringOf } from "./wiring";

const NODE_TYPES = { operator: OperatorCard, note: NoteCard };
const EDGE_TYPES = { wire: WireLine };
const ADDING_KEYS = ["Meta", "Control", "Shift"];

export const Canvas = memo(function Canvas() {
  const bench = useWorkbench();
  const frame = useRef<HTMLElement>(null);
  const items = useItems();
  const empty = useFlow(({ document }) => itemsOf(document).length === 0);
  const fitAtFirst = useRef(!empty).current;
  const handlers = useMemo(() => ({ ...wiringOf(bench), ...pointingAt(bench) }), [bench]);
  const firstFit = useMemo(() => fitOf(bench), [bench]);
  const labels = useMemo(spokenLabels, []);
  useCamera(frame);
  return (
    <section ref={frame} className={classes.canvas} aria-label={t("Canvas")}>
      <ReactFlow
        {...items}
        {...handlers}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        fitView={fitAtFirst}
        fitViewOptions={firstFit}
        minZoom={ZOOM.min}
        maxZoom={ZOOM.max}
        deleteKeyCode={null}
        multiSelectionKeyCode={ADDING_KEYS}
        selectionMode={SelectionMode.Partial}
        zoomOnDoubleClick={false}
        elevateNodesOnSelect={false}
        connectionRadius={28}
        reconnectRadius={14}
        nodeDragThreshold={2}
        ariaLabelConfig={labels}
        attributionPosition="top-right"
      >
        <Background gap={20} size={1.3} />
        {empty ? <Invitation /> : <Overview />}
        <Tools />
      </ReactFlow>
      <ContextMenu />
    </section>
  );
});

const Tools = memo(function Tools() {
  return (
    <Panel position="bottom-left" className={classes.tools}>
      <ActionButton name="zoomOut" />
      <ActionButton name="zoomIn" />
      <ActionButton name="fit" />
      <ActionButton name="arrange" />
      <ActionButton name="addNote" />
      <ActionButton name="toggleMinimap" />
    </Panel>
  );
});

const Overview = memo(function Overview() {
  const bench = useWorkbench();
  useCatalog();
  if (!useUi((ui) => ui.minimap)) return null;
  return (
    <MiniMap
      className={classes.minimap}
      pannable
      zoomable
      {...MINIMAP}
      nodeBorderRadius={24}
      nodeColor={({ id, type }) =>
        type === "note" ? "var(--line)" : colorOf(bench.graph.operator(id)?.category)
      }
    />
  );
});

function spokenLabels() {
  const nodeHelp = t(
    "Press Enter to select the node, the arrow keys to move it, E to edit its settings, and Shift+F10 for its menu.",
  );
  return {
    "node.a11yDescription.default": nodeHelp,
    "node.a11yDescription.keyboardDisabled": nodeHelp,
    "node.a11yDescription.ariaLiveMessage": ({ x, y }: { x: number; y: number }) =>
      t("Moved to {x}, {y}", { x, y }),
    "edge.a11yDescription.default": t(
      "Press Enter to select the wire, then Delete to remove it or A to put an operator into it.",
    ),
    "minimap.ariaLabel": t("Minimap"),
  };
}

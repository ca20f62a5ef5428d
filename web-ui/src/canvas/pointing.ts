import type { ReactFlowProps } from "@xyflow/react";
import { addOperator, searchOperator } from "../editor/adding";
import { look } from "../editor/running";
import type { UiState, Workbench } from "../editor/Workbench";
import { noteOfItem, type Point } from "../flow/document";
import { NODE_WIDTH } from "../flow/layout";
import { aimAtWire } from "./wiring";

interface Click {
  clientX: number;
  clientY: number;
  preventDefault(): void;
}

/** What clicks, menus and drops from the palette do on the canvas. */
export function pointingAt(bench: Workbench): ReactFlowProps {
  const openMenu = (event: Click, kind: NonNullable<UiState["menu"]>["kind"]) => {
    event.preventDefault();
    bench.ui.setState({ menu: { screen: [event.clientX, event.clientY], kind } });
  };
  /** The corner of a node whose title is under the pointer. */
  const under = ({ clientX, clientY }: Click): Point => {
    const [x, y] = bench.camera.toFlow([clientX, clientY]);
    return [x - NODE_WIDTH / 2, y - 24];
  };
  const dragged = () => bench.graph.catalog.find(bench.ui.getState().dragged ?? undefined);
  return {
    onNodeContextMenu: (event, { id }) => {
      if (!bench.selection.includes(id)) bench.select([id]);
      openMenu(event, bench.node ? "node" : "items");
    },
    onSelectionContextMenu: (event) => openMenu(event, bench.node ? "node" : "items"),
    onEdgeContextMenu: (event, { id }) => {
      bench.select([], [id]);
      openMenu(event, "wire");
    },
    onPaneContextMenu: (event) => {
      bench.select([]);
      openMenu(event, "canvas");
    },
    onNodeDoubleClick: (_, { id }) => {
      if (noteOfItem(id) === undefined) void look(bench, id);
    },
    onDoubleClick: (event) => {
      if ((event.target as Element).matches(".react-flow__pane"))
        searchOperator(bench, { at: under(event) });
    },
    onDragOver: (event) => {
      if (!dragged()) return;
      event.preventDefault();
      aimAtWire(bench, dragged(), [event.clientX, event.clientY]);
    },
    onDrop: (event) => {
      const operator = dragged();
      if (!operator) return;
      event.preventDefault();
      const into = aimAtWire(bench, operator, [event.clientX, event.clientY]);
      addOperator(bench, operator.id, { at: under(event), into });
    },
  };
}

import type { Edge, EdgeChangeset, Node, NodeChangeset, ReactFlowProps } from "@xyflow/react";
import equal from "fast-deep-equal";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useFlow, useGraph, useUi, useWorkbench } from "../editor/context";
import type { Workbench } from "../editor/Workbench";
import { itemOfNote, type Point, readNote } from "../flow/document";
import { splice } from "../flow/edits";
import { type Graph, wireId } from "../flow/Graph";
import { move, NODE_WIDTH, positionOf } from "../flow/layout";
import { t } from "../language/translate";
import { aimAtWire } from "./wiring";

/** Cards read their content from the flow, so a change of it draws only the card concerned. */
const NO_DATA = {};

/** The flow's nodes, notes and wires as React Flow wants them, and the way back for what it changes. */
export function useItems(): ReactFlowProps {
  const bench = useWorkbench();
  const graph = useGraph();
  const document = useFlow((state) => state.document);
  const selection = useUi((ui) => ui.selection);
  const selectedWires = useUi((ui) => ui.selectedWires);
  const [nodes, setNodes] = useState(() => nodesOf(bench, []));
  // biome-ignore lint/correctness/useExhaustiveDependencies: nodesOf reads them from the workbench.
  useEffect(
    () => setNodes((shown) => nodesOf(bench, shown)),
    [bench, document, selection, graph.catalog],
  );
  const edges = useSameIfEqual(
    useMemo(() => edgesOf(graph, selectedWires), [graph, selectedWires]),
  );

  const onNodesChange = useCallback(
    (changes: NodeChangeset) => {
      setNodes((shown) => changes.applyTo(shown));
      const selects = changes.getByType("select");
      if (selects.length > 0)
        bench.select(reselected(bench.selection, selects), bench.ui.getState().selectedWires);
      const moves = changes
        .getByType("position")
        .flatMap(({ id, position, dragging }) =>
          position && dragging === false ? [{ id, position }] : [],
        );
      if (moves.length > 0) saveMoves(bench, moves);
    },
    [bench],
  );
  const onEdgesChange = useCallback(
    (changes: EdgeChangeset) =>
      bench.select(
        bench.selection,
        reselected(bench.ui.getState().selectedWires, changes.getByType("select")),
      ),
    [bench],
  );
  const onNodeDrag = useCallback(
    (event: MouseEvent | TouchEvent, { id }: Node, dragged: Node[]) => {
      const loose =
        dragged.length === 1 && bench.graph.into(id).length + bench.graph.outOf(id).length === 0;
      if (loose && "clientX" in event)
        aimAtWire(bench, bench.graph.operator(id), [event.clientX, event.clientY]);
    },
    [bench],
  );
  return { nodes, edges, onNodesChange, onEdgesChange, onNodeDrag };
}

/** Most edits leave the wires alone, and React Flow draws every edge again that is a new object. */
function useSameIfEqual<T>(value: T): T {
  const kept = useRef(value);
  if (!equal(kept.current, value)) kept.current = value;
  return kept.current;
}

function reselected(selection: string[], changes: { id: string; selected: boolean }[]): string[] {
  const changed = new Set(changes.map(({ id }) => id));
  return [
    ...selection.filter((id) => !changed.has(id)),
    ...changes.filter(({ selected }) => selected).map(({ id }) => id),
  ];
}

function saveMoves(bench: Workbench, moves: Pick<Node, "id" | "position">[]): void {
  const { spliceInto } = bench.ui.getState();
  const wire = bench.graph.wires.find((other) => wireId(other) === spliceInto);
  bench.ui.setState({ spliceInto: null });
  bench.edit(
    (draft) => {
      for (const { id, position } of moves) move(draft, id, [position.x, position.y]);
      if (wire && moves[0]) splice(draft, moves[0].id, wire);
    },
    wire ? undefined : `move ${moves.map(({ id }) => id)}`,
  );
}

function nodesOf(bench: Workbench, shown: Node[]): Node[] {
  const { document } = bench.draft();
  const before = new Map(shown.map((node) => [node.id, node]));
  const selection = new Set(bench.selection);
  const item = (id: string, [x, y]: Point, rest: Partial<Node>): Node => {
    const old = before.get(id);
    const position = old?.dragging ? old.position : { x, y };
    const node = { ...old, id, data: NO_DATA, position, selected: selection.has(id), ...rest };
    return old && equal(old, node) ? old : node;
  };
  const notes = Object.entries(document.notes ?? {}).map(([id, stated]) => {
    const { position, size } = readNote(stated);
    return item(itemOfNote(id), position, {
      type: "note",
      width: size[0],
      height: size[1],
      zIndex: -1,
      ariaLabel: t("Note"),
    });
  });
  const operators = Object.keys(document.nodes).map((id) =>
    item(id, positionOf(document, id), {
      type: "operator",
      width: NODE_WIDTH,
      ariaLabel: bench.graph.title(id),
    }),
  );
  const nodes = [...notes, ...operators];
  const same = nodes.length === shown.length && nodes.every((node, index) => node === shown[index]);
  return same ? shown : nodes;
}

function edgesOf(graph: Graph, selected: string[]): Edge[] {
  return graph.wires.map((wire) => ({
    id: wireId(wire),
    type: "wire",
    source: wire.from.node,
    sourceHandle: wire.from.port,
    target: wire.to.node,
    targetHandle: wire.to.port,
    selected: selected.includes(wireId(wire)),
    className: graph.output(wire.from)?.type,
    ariaLabel: t("Wire from {source} to {target}", {
      source: graph.title(wire.from.node),
      target: graph.title(wire.to.node),
    }),
  }));
}

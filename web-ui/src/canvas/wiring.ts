import type { Connection, Edge, FinalConnectionState, ReactFlowProps } from "@xyflow/react";
import { warn } from "../app/notify";
import type { OperatorInfo } from "../connection/protocol";
import { searchOperator } from "../editor/adding";
import type { Workbench } from "../editor/Workbench";
import type { Point } from "../flow/document";
import { connect, disconnect, fitsOnWire, inputFor, outputFor } from "../flow/edits";
import { type End, type Graph, type Wire, wireId } from "../flow/Graph";
import { NODE_WIDTH } from "../flow/layout";
import { t } from "../language/translate";

/** From the top of a node down to its first port. */
const FIRST_PORT = 58;

function wireOf({ source, sourceHandle, target, targetHandle }: Connection | Edge): Wire {
  return {
    from: { node: source, port: sourceHandle ?? "" },
    to: { node: target, port: targetHandle ?? "" },
  };
}

/** What dragging a wire does. */
export function wiringOf(bench: Workbench): ReactFlowProps {
  /** The wire whose end is being dragged away. It stays until that end lands somewhere. */
  let lifted: Wire | undefined;
  const lay = (wire: Wire) =>
    bench.edit((draft) => {
      if (lifted) disconnect(draft, lifted);
      connect(draft, wire);
    });
  return {
    onReconnectStart: (_, edge) => {
      lifted = wireOf(edge);
    },
    onReconnect: (_, connection) => lay(wireOf(connection)),
    onReconnectEnd: () => {
      lifted = undefined;
    },
    isValidConnection: (connection) => !bench.graph.objection(wireOf(connection)),
    onConnect: (connection) => lay(wireOf(connection)),
    onConnectEnd: (event, state) => {
      const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
      const wire =
        !state.isValid && pointer && dropWire(bench, state, [pointer.clientX, pointer.clientY]);
      if (wire) lay(wire);
    },
  };
}

/** Deals with a wire that was let go anywhere but on a port that takes it. Gives the wire meant. */
function dropWire(
  bench: Workbench,
  { fromHandle, toHandle }: FinalConnectionState,
  screen: Point,
): Wire | undefined {
  if (!fromHandle) return;
  const start: End = { node: fromHandle.nodeId, port: fromHandle.id ?? "" };
  const forward = fromHandle.type === "source";
  const below = document.elementFromPoint(...screen);
  const node =
    toHandle?.nodeId ?? below?.closest(".react-flow__node-operator")?.getAttribute("data-id");
  if (!node) {
    if (!below?.closest(".react-flow")) return;
    const [x, y] = bench.camera.toFlow(screen);
    searchOperator(
      bench,
      forward
        ? { at: [x, y - FIRST_PORT], after: start }
        : { at: [x - NODE_WIDTH, y - FIRST_PORT], before: start },
    );
    return;
  }
  const aimed = toHandle && toHandle.type !== fromHandle.type ? toHandle.id : undefined;
  if (node === start.node && !aimed) return;
  const port = aimed ?? likeliestPort(bench.graph, start, forward, node);
  const wire = forward
    ? { from: start, to: { node, port: port ?? "" } }
    : { from: { node, port: port ?? "" }, to: start };
  const missing = forward
    ? t("“{node}” has no input.", { node: bench.graph.title(node) })
    : t("“{node}” has no output.", { node: bench.graph.title(node) });
  const objection = port ? bench.graph.objection(wire) : missing;
  if (objection) warn(objection);
  return objection ? undefined : wire;
}

/** The port that is meant by a drop on a node's body: a free, needed one of the right type, if possible. */
function likeliestPort(
  graph: Graph,
  start: End,
  forward: boolean,
  node: string,
): string | undefined {
  const ports = graph.ports(node);
  if (!forward) return (outputFor(ports, graph.input(start)?.type) ?? ports.outputs[0])?.name;
  const cargo = graph.output(start)?.type;
  const free = ports.inputs.find(
    ({ name, type, arity }) =>
      type === cargo && arity === "one" && graph.sources({ node, port: name }).length === 0,
  );
  return (free ?? inputFor(ports, cargo) ?? ports.inputs[0])?.name;
}

/** Finds the wire near a point of the screen that an operator could be put into, and lights it up. */
export function aimAtWire(
  bench: Workbench,
  operator: OperatorInfo | undefined,
  screen: Point,
): Wire | undefined {
  const { graph } = bench;
  const ids = document
    .elementsFromPoint(...screen)
    .map((element) => element.closest(".react-flow__edge")?.getAttribute("data-id"));
  const wire = graph.wires.find(
    (other) => ids.includes(wireId(other)) && fitsOnWire(graph, operator, other),
  );
  const spliceInto = wire ? wireId(wire) : null;
  if (spliceInto !== bench.ui.getState().spliceInto) bench.ui.setState({ spliceInto });
  return wire;
}

import type { NodeStatus, Outline, Status, Venue, View } from "../connection/protocol";
import { type Curve, outdatesCurves } from "./curves";
import type { FlowDocument } from "./document";
import type { Step } from "./history";

/** What a tab knows of its flow. */
export interface FlowState {
  file: string;
  loaded: boolean;
  /** What the server has saved, with the edits that it has not yet acknowledged on top. */
  document: FlowDocument;
  unsaved: number;
  /** Why the flow cannot be opened or edited just now. */
  trouble: string | null;
  statuses: ReadonlyMap<string, NodeStatus>;
  curves: ReadonlyMap<string, Curve[]>;
  /** What running nodes show of their work so far. */
  liveViews: ReadonlyMap<string, View>;
  running: boolean;
  /** How many runs are ahead of this flow's in the server's queue. */
  ahead: number;
  venue: Venue;
  /** What the server knows of the flow's parameters and components. */
  outline: Outline;
  /** Rises whenever the server may know something new about the nodes' forms. */
  plans: number;
  plannedRevision: number;
  past: Step[];
  future: Step[];
}

const NO_OUTLINE: Outline = {
  type: "Outline",
  components: [],
  terminals: [],
  parameters: [],
  values: {},
  inside: {},
  behind: {},
};

const THIS_MACHINE: Venue = {
  type: "Venue",
  cluster: null,
  onCluster: false,
  connecting: false,
  onOneMachine: [],
};

export function unloaded(file: string): FlowState {
  return {
    file,
    loaded: false,
    document: { nodes: {} },
    unsaved: 0,
    trouble: null,
    statuses: new Map(),
    curves: new Map(),
    liveViews: new Map(),
    running: false,
    ahead: 0,
    venue: THIS_MACHINE,
    outline: NO_OUTLINE,
    plans: 0,
    plannedRevision: 0,
    past: [],
    future: [],
  };
}

/** What changes when the server tells where the nodes stand. */
export function afterStatus(before: FlowState, status: Status): Partial<FlowState> {
  const statuses = new Map(before.statuses);
  const curves = new Map(before.curves);
  const liveViews = new Map(before.liveViews);
  let settled = false;
  for (const [node, after] of Object.entries(status.nodes)) {
    if (outdatesCurves(statuses.get(node), after)) curves.delete(node);
    if (after.state !== "running") liveViews.delete(node);
    settled ||= after.state !== "running";
    statuses.set(node, after);
  }
  const news = settled || !status.running || status.revision !== before.plannedRevision;
  return {
    statuses,
    curves,
    liveViews,
    running: status.running,
    ahead: status.running ? before.ahead : 0,
    plans: before.plans + Number(news),
    plannedRevision: status.revision,
  };
}

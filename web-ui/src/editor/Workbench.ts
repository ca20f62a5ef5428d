import { createSpotlight } from "@mantine/spotlight";
import { createStore } from "zustand/vanilla";
import { complain, inform, warn } from "../app/notify";
import { outermost, reachesInside } from "../components/ids";
import type { Fix, NodeStatus } from "../connection/protocol";
import { queries, server, useCatalog } from "../connection/server";
import { itemsOf } from "../flow/clipboard";
import { Draft } from "../flow/Draft";
import { own, type Point } from "../flow/document";
import { applyFix } from "../flow/edits";
import { FlowSession } from "../flow/FlowSession";
import { type End, Graph, type Wire } from "../flow/Graph";
import { missingPositions, move } from "../flow/layout";
import { t } from "../language/translate";

/** Where a new node goes: at a point, and perhaps after an output, before an input or into a wire. */
export interface Place {
  at?: Point;
  after?: End;
  before?: End;
  into?: Wire;
}

export interface UiState {
  /** Nodes and notes. */
  selection: string[];
  selectedWires: string[];
  /** The node whose results are shown: the last one that was selected alone. */
  watched: string | null;
  resultsTab: string | null;
  resultsPanel: "closed" | "open" | "large";
  paletteOpen: boolean;
  minimap: boolean;
  menu: { screen: Point; kind: "node" | "items" | "wire" | "canvas" } | null;
  searchPlace: Place;
  /** The operator that is being dragged from the palette, and the wire that would take it. */
  dragged: string | null;
  spliceInto: string | null;
}

/** What the canvas does for the rest of the editor. */
export interface Camera {
  /** The last place pointed at or, if that is out of sight, the middle of the canvas. */
  pointer(): Point;
  toFlow(screen: Point): Point;
  fit(): void;
  zoom(factor: number): void;
  /** Brings items into sight, if they are not. */
  reveal(items: string[]): void;
}

const NO_CAMERA: Camera = {
  pointer: () => [0, 0],
  toFlow: () => [0, 0],
  fit() {},
  zoom() {},
  reveal() {},
};

function finder() {
  const [store, { open }] = createSpotlight();
  return { store, open };
}

/** A form's first answer may be on its way, and only cancelling keeps that from counting as new. */
async function renewForms(): Promise<void> {
  await queries.cancelQueries({ queryKey: ["form"] });
  await queries.invalidateQueries({ queryKey: ["form"] });
}

/** An open flow, and the state of the editor around it. */
export class Workbench {
  readonly session: FlowSession;
  readonly operatorSearch = finder();
  readonly commandPalette = finder();
  readonly ui = createStore<UiState>(() => ({
    selection: [],
    selectedWires: [],
    watched: null,
    resultsTab: null,
    resultsPanel: "closed",
    paletteOpen: true,
    minimap: false,
    menu: null,
    searchPlace: {},
    dragged: null,
    spliceInto: null,
  }));
  camera = NO_CAMERA;
  private knownGraph?: Graph;

  constructor(file: string) {
    this.session = new FlowSession(server, file, {
      refused: complain,
      changedElsewhere: () =>
        inform(t("The flow was changed outside this tab. You now see the new version.")),
    });
    this.session.store.subscribe((now, before) => {
      if (now.document !== before.document) this.forgetRemoved();
      if (now.plans !== before.plans) void renewForms();
    });
  }

  get document() {
    return this.session.state.document;
  }

  get graph(): Graph {
    const catalog = useCatalog.getState();
    if (this.knownGraph?.document !== this.document || this.knownGraph.catalog !== catalog) {
      this.knownGraph = new Graph(this.document, catalog);
    }
    return this.knownGraph;
  }

  get selection(): string[] {
    return this.ui.getState().selection;
  }

  get selectedNodes(): string[] {
    return this.selection.filter((item) => own(this.document.nodes, item));
  }

  /** The selected node, if it is all that is selected. */
  get node(): string | undefined {
    return this.selection.length === 1 ? this.selectedNodes[0] : undefined;
  }

  status(node: string | undefined): NodeStatus | undefined {
    return this.session.state.statuses.get(node ?? "");
  }

  /** The flow as it is drawn: nodes that the file gives no position have the one they are shown at. */
  draft(): Draft {
    const draft = new Draft(this.document, this.graph.catalog);
    for (const [node, position] of missingPositions(this.graph)) move(draft, node, position);
    return draft;
  }

  /** Makes one edit, which is saved at once and undone as a whole. */
  edit<T>(build: (draft: Draft) => T, topic?: string): T {
    const draft = this.draft();
    const result = build(draft);
    if (reachesInside(draft.changes))
      warn(t("This would change a node inside a component. Open the component to do so."));
    else this.session.edit(draft.changes, topic);
    return result;
  }

  /** The button that applies a fix, if there is one. */
  remedy(fix: Fix | null) {
    if (!fix || reachesInside(fix.changes)) return undefined;
    return { label: fix.label, apply: () => this.edit((draft) => applyFix(draft, fix)) };
  }

  /** Items that a refused edit would have added are passed over. */
  select(items: string[], selectedWires: string[] = []): void {
    const existing = new Set(itemsOf(this.document));
    const selection = items.every((item) => existing.has(item)) ? items : [];
    this.ui.setState({ selection, selectedWires });
    const { node } = this;
    if (node && node !== this.ui.getState().watched)
      this.ui.setState({ watched: node, resultsTab: null });
  }

  /** Selects items, and brings them into sight. */
  goTo(items: string[]): void {
    this.select(items);
    this.camera.reveal(items);
  }

  showResults(node: string, resultsTab: string | null = null): void {
    this.ui.setState(({ resultsPanel }) => ({
      watched: node,
      resultsTab,
      resultsPanel: resultsPanel === "closed" ? "open" : resultsPanel,
    }));
  }

  private forgetRemoved(): void {
    const items = new Set(itemsOf(this.document));
    const { selection, watched } = this.ui.getState();
    if (selection.some((item) => !items.has(item)))
      this.select(selection.filter((item) => items.has(item)));
    if (watched !== null && !items.has(outermost(watched))) this.ui.setState({ watched: null });
  }
}

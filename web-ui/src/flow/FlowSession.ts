import equal from "fast-deep-equal";
import { createStore } from "zustand/vanilla";
import { type Connection, ConnectionLost } from "../connection/Connection";
import type { Change, Edit, Event, Snapshot } from "../connection/protocol";
import { applyChanges, invert, tidied } from "./changes";
import { extended } from "./curves";
import type { FlowDocument } from "./document";
import { asDocument } from "./document";
import { remember, type Step } from "./history";
import { afterStatus, type FlowState, unloaded } from "./state";

interface Observer {
  refused(error: Error): void;
  changedElsewhere(): void;
}

/** One tab's copy of a flow that the server owns. Edits show at once, and survive a lost link. */
export class FlowSession {
  readonly store;
  private readonly client = `tab-${Math.random().toString(36).slice(2)}`;
  private saved: FlowDocument = { nodes: {} };
  private pending: Edit[] = [];
  private sequence = 0;
  private following = false;

  constructor(
    private readonly connection: Connection,
    file: string,
    private readonly observer: Observer,
  ) {
    this.store = createStore<FlowState>(() => unloaded(file));
  }

  get state(): FlowState {
    return this.store.getState();
  }

  /** Follows the flow, over any number of connections, until the returned function is called. */
  follow(): () => void {
    const stopListening = this.connection.listen((event) => this.receive(event));
    const stopWatching = this.connection.link.subscribe(() => this.open());
    this.open();
    return () => {
      stopListening();
      stopWatching();
      this.following = false;
      this.connection.ask({ type: "Leave" }).catch(() => {});
    };
  }

  edit(changes: Change[], topic?: string): void {
    const undo = this.commit(changes);
    if (!undo) return;
    const past = remember(this.state.past, { changes: undo, topic, time: Date.now() });
    this.store.setState({ past, future: [] });
  }

  /** Makes all the edits of an action one step to undo. */
  asOneStep(action: () => void): void {
    const { past } = this.state;
    const last = past.at(-1);
    action();
    const steps = this.state.past.slice(last ? this.state.past.lastIndexOf(last) + 1 : 0);
    const changes = steps.toReversed().flatMap((step) => step.changes);
    if (steps.length > 1)
      this.store.setState({ past: remember(past, { changes, time: Date.now() }) });
  }

  undo(): void {
    const [past, future] = this.travel(this.state.past, this.state.future);
    this.store.setState({ past, future });
  }

  redo(): void {
    const [future, past] = this.travel(this.state.future, this.state.past);
    this.store.setState({ past, future });
  }

  /** Resolves once no run is under way. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      if (!this.state.running) return resolve();
      const stop = this.store.subscribe(({ running }) => {
        if (running) return;
        stop();
        resolve();
      });
    });
  }

  private travel(from: Step[], to: Step[]): [Step[], Step[]] {
    const back = this.commit(from.at(-1)?.changes ?? []);
    return [from.slice(0, -1), back ? remember(to, { changes: back, time: Date.now() }) : to];
  }

  /** Gives the changes that undo these, unless they change nothing. */
  private commit(wanted: Change[]): Change[] | undefined {
    const before = this.state.document;
    const changes = tidied(before, wanted);
    const document = applyChanges(before, changes);
    if (equal(document, before)) return undefined;
    const edit: Edit = { type: "Edit", sequence: ++this.sequence, changes };
    this.pending.push(edit);
    this.store.setState({ document: this.withoutRemnants(document), unsaved: this.pending.length });
    if (this.following) this.send(edit);
    return invert(before, changes);
  }

  private send(edit: Edit): void {
    this.connection.ask(edit).catch((error: Error) => {
      if (error instanceof ConnectionLost) return;
      this.pending = this.pending.filter((other) => other !== edit);
      this.showPending();
      this.observer.refused(error);
    });
  }

  private open(): void {
    this.following = false;
    if (this.connection.link.getState() !== "open") return;
    this.connection
      .ask({ type: "Open", file: this.state.file, client: this.client })
      .catch((error: Error) => {
        if (!(error instanceof ConnectionLost)) this.store.setState({ trouble: error.message });
      });
  }

  private receive(event: Event): void {
    // Until its snapshot comes, events may still be those of the flow that was open before.
    if (!this.following && !(event.type === "Snapshot" && event.file === this.state.file)) return;
    switch (event.type) {
      case "Snapshot":
        this.takeSnapshot(event);
        break;
      case "Edited":
        this.saved = applyChanges(this.saved, event.changes);
        if (event.client === this.client) this.acknowledge(event.sequence);
        this.showPending();
        break;
      case "Status":
        this.store.setState(afterStatus(this.state, event));
        break;
      case "Trace": {
        const curves = new Map(this.state.curves);
        curves.set(event.node, extended(curves.get(event.node) ?? [], event));
        this.store.setState({ curves });
        break;
      }
      case "LiveView":
        this.store.setState({
          liveViews: new Map(this.state.liveViews).set(event.node, event.view),
        });
        break;
      case "Waiting":
        this.store.setState({ ahead: event.ahead });
        break;
      case "Venue":
        this.store.setState({ venue: event });
        break;
      case "Outline":
        this.store.setState({ outline: event, plans: this.state.plans + 1 });
        break;
      case "Unreadable":
        this.store.setState({ trouble: event.message });
        break;
    }
  }

  private takeSnapshot(snapshot: Snapshot): void {
    const before = this.state;
    this.saved = asDocument(snapshot.document);
    this.acknowledge(snapshot.lastSequence);
    this.showPending();
    this.store.setState({ file: snapshot.file, loaded: true, trouble: null });
    if (!this.following) {
      this.following = true;
      for (const edit of this.pending) this.send(edit);
    }
    if (
      before.loaded &&
      !equal({ ...before.document, name: "" }, { ...this.state.document, name: "" })
    ) {
      this.observer.changedElsewhere();
    }
  }

  private acknowledge(sequence: number): void {
    this.pending = this.pending.filter((edit) => edit.sequence > sequence);
  }

  private showPending(): void {
    const shown = this.state.document;
    const changes = this.pending.flatMap((edit) => edit.changes);
    const document = this.withoutRemnants(applyChanges(this.saved, changes));
    this.store.setState({
      document: equal(document, shown) ? shown : document,
      unsaved: this.pending.length,
    });
  }

  /** An edit of a node that another tab has deleted leaves a remnant, until it is refused. */
  private withoutRemnants(document: FlowDocument): FlowDocument {
    const nodes = Object.entries(document.nodes);
    const whole = nodes.filter(([, node]) => node.operator !== undefined);
    return whole.length === nodes.length
      ? document
      : { ...document, nodes: Object.fromEntries(whole) };
  }
}

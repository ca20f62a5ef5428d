import equal from "fast-deep-equal";
import type { Cargo, Setting } from "../connection/protocol";
import { cornerOf, excerpt } from "../flow/clipboard";
import type { Draft } from "../flow/Draft";
import {
  type Declaration,
  type FlowDocument,
  type FlowNode,
  freeName,
  type JsonObject,
  noteOfItem,
  own,
  type Point,
} from "../flow/document";
import { type End, type Graph, sameEnd } from "../flow/Graph";
import { freePlace, move, positionOf, STEP } from "../flow/layout";
import { canStandFor, standingFor, usedBy } from "../parameters/declarations";
import { parametersIn, referenceTo } from "../parameters/references";
import { partsOf } from "../tuning/space";
import { isInner, outermost, portOf, type Side, terminalFor } from "./ids";
import { readdressed, rewired, searchedBy, shiftBeyond, withSettings } from "./rewriting";

/** A port of the component: the output that feeds it, and the node that stands for it inside. */
interface Port {
  source: End;
  cargo: Cargo;
  name: string;
  terminal: string;
}

/** Some nodes of a flow on their way into a component, which gives the results that they gave. */
export class Extraction {
  readonly inputs: Port[] = [];
  readonly outputs: Port[] = [];
  /** The settings that a search outside tries, which the component must therefore have. */
  readonly searched: string[];
  private readonly part: FlowDocument;
  private readonly items: string[];

  /** The flow's own ports stay where they are. */
  constructor(
    private readonly graph: Graph,
    selection: string[],
  ) {
    const { nodes } = graph.document;
    this.items = selection.filter((item) => {
      const node = own(nodes, item);
      return !node || !portOf(node);
    });
    this.part = excerpt(graph.document, this.items);
    this.findInputs();
    this.findOutputs();
    this.searched = this.outerNodes()
      .flatMap(([, node]) => searchedBy(node, graph.catalog))
      .filter((address) => this.has(partsOf(address)[0]));
  }

  get nodes(): string[] {
    return Object.keys(this.part.nodes);
  }

  /** A node that was left out, although it lies between two that were chosen. */
  get gap(): string | undefined {
    const { graph } = this;
    const feeding = this.inputs.map(({ source }) => source.node);
    return this.nodes
      .flatMap((node) => graph.outOf(node).map(({ to }) => to.node))
      .filter((node) => !this.has(node))
      .find((node) => feeding.some((feeder) => graph.downstream(node).has(feeder)));
  }

  /** Those of a node's settings that can become settings of the component. */
  choicesAt(node: string): Setting[] {
    return this.graph.operator(node)?.settings.filter(canStandFor) ?? [];
  }

  /**
   * The component with these `NODE.SETTING`s as its own, and the edit that puts it in the nodes' place.
   */
  withSettings(chosen: string[]) {
    const { nodes, parameters, given, names } = this.exposing(chosen);
    const component: FlowDocument = {
      ...(Object.keys(parameters).length > 0 && { parameters }),
      nodes: {
        ...this.terminals(this.inputs, "input"),
        ...Object.fromEntries(
          Object.entries(nodes).map(([id, node]) => [id, this.fedByPorts(id, node)]),
        ),
        ...this.terminals(this.outputs, "output"),
      },
      layout: this.layout(),
      ...(Object.keys(this.part.notes ?? {}).length > 0 && { notes: this.part.notes }),
    };
    const replace = (draft: Draft, id: string, file: string) => {
      this.takeOut(draft);
      draft.set(["nodes", id], withSettings(this.user(file), given));
      move(draft, id, this.place());
      this.redirect(draft, id, names);
    };
    return { component, replace };
  }

  private has(node: string): boolean {
    return Object.hasOwn(this.part.nodes, node);
  }

  private outerNodes(): [string, FlowNode][] {
    return Object.entries(this.graph.document.nodes).filter(([id]) => !this.has(id));
  }

  private findInputs(): void {
    for (const { from, to } of this.nodes.flatMap((node) => this.graph.into(node))) {
      const isMany = this.graph.input(to)?.arity === "many";
      if (!this.has(from.node)) this.addPort("input", from, isMany ? undefined : to.port);
    }
  }

  /** What is used outside, what the last nodes give, and every model that ends inside. */
  private findOutputs(): void {
    const { graph } = this;
    for (const node of this.nodes) {
      const wires = graph.outOf(node);
      const isLast = !wires.some(({ to }) => this.has(to.node));
      for (const { name, type } of graph.ports(node).outputs) {
        const takers = wires.filter(({ from }) => from.port === name).map(({ to }) => to.node);
        const isSpare = takers.length === 0 && !this.part.nodes[node]?.bypass;
        if (takers.some((taker) => !this.has(taker)) || (isSpare && (isLast || type === "model")))
          this.addPort("output", { node, port: name }, name);
      }
    }
  }

  private addPort(side: Side, source: End, stem: string | undefined): void {
    const ports = side === "input" ? this.inputs : this.outputs;
    if (ports.some((port) => sameEnd(port.source, source))) return;
    const cargo = this.graph.output(source)?.type ?? "table";
    const terminals = [...this.inputs, ...this.outputs].map(({ terminal }) => terminal);
    const name = freeName(stem ?? cargo, setOf(ports.map((port) => port.name)));
    const terminal = freeName(side, setOf([...this.nodes, ...terminals]));
    ports.push({ source, cargo, name, terminal });
  }

  /** The flow's own parameters are handed in under their names, and so keep their effect. */
  private exposing(chosen: string[]) {
    const nodes = { ...this.part.nodes };
    const declared = this.graph.document.parameters;
    const parameters: Record<string, Declaration> = {};
    const given: JsonObject = {};
    const names = new Map<string, string>();
    const addresses = [...new Set([...chosen, ...this.searched])];
    for (const address of addresses) {
      const [id, key] = partsOf(address);
      const node = nodes[id];
      if (!node) continue;
      const name = freeName(key, { ...declared, ...parameters });
      const value = own(node.settings, key) ?? null;
      const isPlain = parametersIn(value).length === 0;
      parameters[name] = standingFor(
        this.labelOf(address, addresses),
        isPlain ? value : null,
        "setting",
      );
      if (!isPlain) given[name] = value;
      nodes[id] = withSettings(node, { ...node.settings, [key]: referenceTo(name) });
      names.set(address, name);
    }
    for (const [name, declaration] of Object.entries(usedBy(nodes, declared))) {
      parameters[name] = declaration;
      given[name] = referenceTo(name);
    }
    return { nodes, parameters, given, names };
  }

  /** The setting's label and, if another has the same, its node's title. */
  private labelOf(address: string, all: string[]): string {
    const plain = (other: string) => {
      const [node, key] = partsOf(other);
      return this.graph.operator(node)?.settings.find(({ name }) => name === key)?.label ?? key;
    };
    const isShared = all.some((other) => other !== address && plain(other) === plain(address));
    return isShared
      ? `${this.graph.title(partsOf(address)[0])}: ${plain(address)}`
      : plain(address);
  }

  private terminals(ports: Port[], side: Side): Record<string, FlowNode> {
    return Object.fromEntries(
      ports.map(({ source, cargo, name, terminal }) => {
        const node: FlowNode = {
          operator: terminalFor(cargo, side),
          ...(side === "output" && { inputs: { [cargo]: this.graph.spelling(source) } }),
        };
        return [terminal, withSettings(node, name === cargo ? {} : { name })];
      }),
    );
  }

  private portFedBy(ports: Port[], wire: string, input: End): Port | undefined {
    const source = this.graph.resolve(wire, this.graph.input(input)?.type ?? "table");
    return source && ports.find((port) => sameEnd(port.source, source));
  }

  private fedByPorts(id: string, node: FlowNode): FlowNode {
    return rewired(
      node,
      (wire, port) => this.portFedBy(this.inputs, wire, { node: id, port })?.terminal ?? wire,
    );
  }

  private layout(): JsonObject {
    const [left, right] = this.span();
    const laid = { nodes: { ...this.part.nodes }, layout: { ...this.part.layout } };
    const lay = ({ terminal }: Port, x: number, beside: string) => {
      laid.layout[terminal] = freePlace(laid, [x, positionOf(this.part, beside)[1]]);
      laid.nodes[terminal] = { operator: "" };
    };
    for (const port of this.inputs) {
      const taker = this.graph.outOf(port.source.node).find(({ to }) => this.has(to.node));
      lay(port, left - STEP[0], taker?.to.node ?? "");
    }
    for (const port of this.outputs) lay(port, right + STEP[0], port.source.node);
    return laid.layout;
  }

  private span(): Point {
    const columns = this.nodes.map((node) => positionOf(this.part, node)[0]);
    return [Math.min(...columns), Math.max(...columns)];
  }

  /** Where the leftmost node is. */
  private place(): Point {
    const places = this.nodes.map((node) => positionOf(this.part, node));
    return places.find(([x]) => x === this.span()[0]) ?? cornerOf(this.part);
  }

  private user(file: string): FlowNode {
    const wires = this.inputs.map(({ name, source }) => [name, this.graph.spelling(source)]);
    return { operator: file, ...(wires.length > 0 && { inputs: Object.fromEntries(wires) }) };
  }

  /** What follows closes up, unless other nodes stand beside the gap. */
  private takeOut(draft: Draft): void {
    for (const item of this.items) {
      const note = noteOfItem(item);
      draft.set(note === undefined ? ["nodes", item] : ["notes", note], null);
      draft.set(["layout", item], null);
    }
    const [left, right] = this.span();
    const columns = this.outerNodes().map(([id]) => positionOf(draft.document, id)[0]);
    if (!columns.some((x) => x > left && x <= right)) shiftBeyond(draft, right, left - right);
  }

  private redirect(draft: Draft, user: string, names: Map<string, string>): void {
    const addressOf = (address: string) => {
      const node = partsOf(address)[0];
      if (isInner(node) && this.has(outermost(node))) return `${user}/${address}`;
      return this.has(node) ? `${user}.${names.get(address)}` : address;
    };
    for (const [id, node] of this.outerNodes()) {
      const wired = rewired(node, (wire, port) => {
        const output = this.portFedBy(this.outputs, wire, { node: id, port });
        return output ? `${user}.${output.name}` : wire;
      });
      const changed = readdressed(wired, this.graph.catalog, addressOf);
      if (!equal(changed, node)) draft.set(["nodes", id], changed);
    }
  }
}

const setOf = (names: string[]) => Object.fromEntries(names.map((name) => [name, true]));

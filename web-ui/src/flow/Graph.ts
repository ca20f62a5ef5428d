import { isComponent } from "../components/ids";
import type { Cargo, OperatorInfo, PortInfo, Ports } from "../connection/protocol";
import { cargoName } from "../language/terms";
import { t } from "../language/translate";
import type { Catalog } from "./Catalog";
import { asList, type FlowDocument, type FlowNode, own } from "./document";
import { portsByNode } from "./placeholder";

/** A port of a node. */
export interface End {
  node: string;
  port: string;
}

export interface Wire {
  from: End;
  to: End;
}

const NO_PORTS: Ports = { inputs: [], outputs: [] };

export const sameEnd = (a: End, b: End) => a.node === b.node && a.port === b.port;
export const wireId = ({ from, to }: Wire) => `${from.node}.${from.port}.${to.node}.${to.port}`;

/** The wires of a flow, resolved as the engine resolves them. */
export class Graph {
  readonly wires: Wire[] = [];
  private readonly allPorts: Map<string, Ports>;
  private readonly incoming = new Map<string, Wire[]>();
  private readonly outgoing = new Map<string, Wire[]>();

  constructor(
    readonly document: FlowDocument,
    readonly catalog: Catalog,
  ) {
    this.allPorts = portsByNode(document, catalog);
    for (const [node, { inputs }] of Object.entries(document.nodes)) {
      for (const port of this.ports(node).inputs) {
        for (const stated of new Set(asList(own(inputs, port.name)))) {
          const from = this.resolve(stated, port.type);
          if (from) this.add({ from, to: { node, port: port.name } });
        }
      }
    }
  }

  operator(node: string): OperatorInfo | undefined {
    return this.catalog.find(this.stated(node)?.operator);
  }

  title(node: string): string {
    const stated = this.stated(node);
    return stated ? this.catalog.title(stated) : node;
  }

  ports(node: string): Ports {
    return this.allPorts.get(node) ?? this.operator(node)?.ports ?? NO_PORTS;
  }

  input({ node, port }: End): PortInfo | undefined {
    return this.ports(node).inputs.find(({ name }) => name === port);
  }

  output({ node, port }: End): PortInfo | undefined {
    return this.ports(node).outputs.find(({ name }) => name === port);
  }

  into(node: string): Wire[] {
    return this.incoming.get(node) ?? [];
  }

  outOf(node: string): Wire[] {
    return this.outgoing.get(node) ?? [];
  }

  sources(input: End): End[] {
    return this.into(input.node)
      .filter(({ to }) => to.port === input.port)
      .map(({ from }) => from);
  }

  /** The wire by which a node's main table or model comes in. */
  mainWire(node: string, cargo: Cargo): Wire | undefined {
    const port = this.ports(node).inputs.find(({ type }) => type === cargo);
    return this.into(node).find(({ to }) => to.port === port?.name);
  }

  /** The node, and all that need it. */
  downstream(node: string): Set<string> {
    const reached = new Set([node]);
    for (const next of reached) for (const { to } of this.outOf(next)) reached.add(to.node);
    return reached;
  }

  /** Why a wire cannot work, if it cannot. */
  objection({ from, to }: Wire): string | undefined {
    const given = this.output(from)?.type;
    const taken = this.input(to)?.type;
    if (!given || !taken)
      return t(
        "A wire runs from an output on the right of a node to an input on the left of another.",
      );
    if (from.node === to.node) return t("A node cannot feed itself.");
    if (given !== taken) {
      return t("This input takes a {taken}, but the wire carries a {given}.", {
        taken: cargoName(taken),
        given: cargoName(given),
      });
    }
    if (this.downstream(to.node).has(from.node)) return t("This wire would close a loop.");
    return undefined;
  }

  /**
   * How a flow file names an output: by its node alone, if it is the first of its type. A component
   * may reorder its outputs, so those are always named.
   */
  spelling(output: End): string {
    const first = this.resolve(output.node, this.output(output)?.type ?? "table");
    const isBare = first?.port === output.port && !isComponent(this.stated(output.node)?.operator);
    return isBare ? output.node : `${output.node}.${output.port}`;
  }

  /** The output that a wire names, for an input that takes this cargo. */
  resolve(stated: string, cargo: Cargo): End | undefined {
    const [node = "", named] = stated.split(".");
    const port = this.ports(node).outputs.find(({ name, type }) =>
      named ? name === named : type === cargo,
    );
    return port && { node, port: port.name };
  }

  /** A node of the flow, or one inside a component. */
  private stated(node: string): FlowNode | undefined {
    return own(this.document.nodes, node) ?? own(this.catalog.inside, node);
  }

  private add(wire: Wire): void {
    this.wires.push(wire);
    this.incoming.set(wire.to.node, [...this.into(wire.to.node), wire]);
    this.outgoing.set(wire.from.node, [...this.outOf(wire.from.node), wire]);
  }
}

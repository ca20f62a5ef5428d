import equal from "fast-deep-equal";
import type { Json } from "../connection/protocol";
import { pasteNotes } from "../flow/clipboard";
import { Draft } from "../flow/Draft";
import {
  asList,
  type FlowDocument,
  type FlowNode,
  freeName,
  own,
  type Point,
} from "../flow/document";
import type { Graph } from "../flow/Graph";
import { missingPositions, move, positionOf, topLeft } from "../flow/layout";
import { isAtTop } from "../flow/paths";
import { t } from "../language/translate";
import { declare, holdsPath, holdsSql, withSettingsReplaced } from "../parameters/declarations";
import { parameterIn, parametersIn, referenceTo } from "../parameters/references";
import { partsOf } from "../tuning/space";
import { isComponent, isInner, outermost, portOf } from "./ids";
import { readdressed, renamed, rewired, shiftBeyond, withSettings } from "./rewriting";

/** Puts a component's nodes in the place of a node that uses it. No result changes. */
export class Inlining {
  private readonly graph: Graph;
  private readonly user: FlowNode;
  private readonly source: FlowDocument;
  /** The new name of each of the component's nodes. */
  private readonly names = new Map<string, string>();
  /** The flow's parameter for each of the component's that stands in a text or in SQL. */
  private readonly adopted = new Map<string, string>();

  constructor(
    private readonly draft: Draft,
    private readonly id: string,
    component: FlowDocument,
  ) {
    this.graph = draft.graph;
    this.user = draft.document.nodes[id] ?? { operator: "" };
    const laid = new Draft(component, draft.catalog);
    for (const [node, position] of missingPositions(laid.graph)) move(laid, node, position);
    this.source = laid.document;
    const { [id]: _user, ...taken } = draft.document.nodes;
    for (const [node, content] of Object.entries(component.nodes)) {
      if (portOf(content)) continue;
      const name = freeName(node, taken);
      taken[name] = content;
      this.names.set(node, name);
    }
  }

  /** Makes the edit and gives the new items, or throws why something would be lost. */
  apply(): string[] {
    const { draft, graph, id, source } = this;
    this.requireWhole();
    this.requireSamePaths();
    const offset = this.makeRoom();
    draft.set(["nodes", id], null);
    draft.set(["layout", id], null);
    for (const [other, node] of Object.entries(graph.document.nodes)) {
      const changed = other === id ? node : this.outerNode(other, node);
      if (!equal(changed, node)) draft.set(["nodes", other], changed);
    }
    const shifted = ([x, y]: Point): Point => [x + offset[0], y + offset[1]];
    for (const [node, content] of Object.entries(source.nodes)) {
      const name = this.names.get(node);
      if (name === undefined) continue;
      draft.set(["nodes", name], this.innerNode(content));
      move(draft, name, shifted(positionOf(source, node)));
    }
    return [...this.names.values(), ...pasteNotes(draft, source, shifted)];
  }

  private requireWhole(): void {
    const { graph, id, source, user } = this;
    const lostPort = !equal(graph.ports(id), graph.operator(id)?.ports);
    const lostSetting = Object.keys(user.settings ?? {}).some(
      (key) => !own(source.parameters, key),
    );
    if (lostPort || lostSetting)
      throw new Error(
        t("The node has a wire or a setting that the component lacks. Mend that first."),
      );
  }

  /** A path starts at the folder of the file that states it. */
  private requireSamePaths(): void {
    const { catalog } = this.graph;
    const namesFile = ({ operator, settings }: FlowNode) =>
      isComponent(operator) ||
      catalog
        .find(operator)
        ?.settings.some(
          ({ name, accepts }) => holdsPath(accepts) && own(settings, name) !== undefined,
        );
    if (!isAtTop(this.user.operator) && Object.values(this.source.nodes).some(namesFile))
      throw new Error(
        t("The component is in another folder, and its paths would lead elsewhere from here."),
      );
  }

  /** Gives the way from the component's positions to the flow's. */
  private makeRoom(): Point {
    const places = [...this.names.keys()].map((node) => positionOf(this.source, node));
    if (places.length === 0) return [0, 0];
    const [left] = topLeft(places);
    const [, top = 0] = places.find(([x]) => x === left) ?? [];
    const [x, y] = positionOf(this.draft.document, this.id);
    shiftBeyond(this.draft, x, Math.max(...places.map(([column]) => column)) - left);
    return [x - left, y - top];
  }

  private outerNode(other: string, node: FlowNode): FlowNode {
    const wired = rewired(node, (wire, port) => {
      const cargo = this.graph.input({ node: other, port })?.type ?? "table";
      const from = this.graph.resolve(wire, cargo);
      return from?.node === this.id ? this.wireBehind(from.port) : wire;
    });
    return readdressed(wired, this.graph.catalog, (address) => this.outerAddress(address));
  }

  private wireBehind(output: string): string | undefined {
    const terminal = Object.values(this.source.nodes).find(
      (node) => portOf(node)?.side === "output" && portOf(node)?.name === output,
    );
    const [wire] = Object.values(terminal?.inputs ?? {}).flatMap(asList);
    return wire && this.innerWire(wire);
  }

  private innerWire(wire: string): string | undefined {
    const [node] = partsOf(wire);
    const stated = own(this.source.nodes, node);
    const input = stated && portOf(stated);
    if (input) return asList(own(this.user.inputs, input.name))[0];
    return renamed(wire, this.names);
  }

  private innerNode(node: FlowNode): FlowNode {
    const settings = withSettingsReplaced(node.settings ?? {}, (name, inText, key) => {
      const setting = this.graph.catalog
        .find(node.operator)
        ?.settings.find((one) => one.name === key);
      const staysNamed = inText || !setting || holdsSql(setting) || this.lacksValue(name);
      return staysNamed ? referenceTo(this.adopt(name)) : this.valueOf(name);
    });
    return readdressed(
      withSettings(
        rewired(node, (wire) => this.innerWire(wire)),
        settings,
      ),
      this.graph.catalog,
      (address) => this.innerAddress(address),
    );
  }

  private valueOf(parameter: string): Json {
    return (
      own(this.user.settings, parameter) ?? own(this.source.parameters, parameter)?.default ?? null
    );
  }

  private lacksValue(parameter: string): boolean {
    return (
      this.valueOf(parameter) === null && own(this.source.parameters, parameter)?.type !== "setting"
    );
  }

  /** Only the engine spells a value in a text or in SQL, so there it stays a parameter. */
  private adopt(parameter: string): string {
    const name = this.adopted.get(parameter) ?? this.parameterFor(parameter);
    this.adopted.set(parameter, name);
    return name;
  }

  private parameterFor(parameter: string): string {
    const declaration = own(this.source.parameters, parameter);
    const value = this.valueOf(parameter);
    if (!declaration) return parameter;
    if (parametersIn(value).length === 0)
      return declare(this.draft, parameter, {
        ...declaration,
        ...(value !== null && { default: value }),
      });
    const handed = parameterIn(value) ?? "";
    const outer = own(this.graph.document.parameters, handed);
    if (outer && (outer.type === "column") === (declaration.type === "column")) return handed;
    throw new Error(
      t("The setting “{name}” is part of a text inside. Give it a plain value first.", {
        name: parameter,
      }),
    );
  }

  private innerAddress(address: string): string {
    return renamed(address, this.names) ?? address;
  }

  private outerAddress(address: string): string {
    const [node, parameter] = partsOf(address);
    if (outermost(node) !== this.id) return address;
    if (isInner(node)) return this.innerAddress(address.slice(this.id.length + 1));
    const uses = Object.entries(this.source.nodes).flatMap(([inner, { settings = {} }]) =>
      Object.entries(settings)
        .filter(([, value]) => parametersIn(value).includes(parameter))
        .map(([key, value]) => ({ address: `${inner}.${key}`, value })),
    );
    const [only] = uses;
    if (only && uses.length === 1 && parameterIn(only.value))
      return this.innerAddress(only.address);
    throw new Error(
      t(
        "A search tries “{name}”, which is not just one setting inside. Take it out of the search first.",
        { name: parameter },
      ),
    );
  }
}

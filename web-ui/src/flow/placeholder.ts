import type { Cargo, PortInfo, Ports } from "../connection/protocol";
import type { Catalog } from "./Catalog";
import { asList, type FlowDocument, own } from "./document";

const TABLE: PortInfo = { name: "table", type: "table", arity: "one" };
const PLACEHOLDER: Ports = { inputs: [], outputs: [TABLE] };

const guessCargo = (...names: string[]): Cargo =>
  names.some((name) => /model/i.test(name)) ? "model" : "table";

/**
 * Each node's ports. Where its operator is not installed, or has lost a port, a port is made up for
 * each wire, so that the wire shows and no edit drops it.
 */
export function portsByNode({ nodes }: FlowDocument, catalog: Catalog): Map<string, Ports> {
  const declared = (node: string) => catalog.find(own(nodes, node)?.operator)?.ports;
  const all = new Map(Object.keys(nodes).map((node) => [node, declared(node) ?? PLACEHOLDER]));

  function ensure(node: string, side: keyof Ports, port: PortInfo): PortInfo {
    const ports = all.get(node);
    const known = ports?.[side].find(({ name }) => name === port.name);
    if (ports && !known) all.set(node, { ...ports, [side]: [...ports[side], port] });
    return known ?? port;
  }

  for (const [node, { inputs = {} }] of Object.entries(nodes)) {
    for (const [name, stated] of Object.entries(inputs)) {
      const sources = asList(stated).map((wire) => wire.split("."));
      const { type } = ensure(node, "inputs", {
        name,
        type: guessCargo(name, sources[0]?.[1] ?? ""),
        arity: sources.length > 1 ? "many" : "one",
      });
      for (const [source = "", output] of sources) {
        // A wire that names no port means the first of its type, which no named one may displace.
        if (!declared(source)) ensure(source, "outputs", { name: type, type, arity: "one" });
        if (output) ensure(source, "outputs", { name: output, type, arity: "one" });
      }
    }
  }
  return all;
}

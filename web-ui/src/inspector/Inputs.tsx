import { MultiSelect, Select } from "@mantine/core";
import type { PortInfo } from "../connection/protocol";
import { useGraph, useWorkbench } from "../editor/context";
import { setSources } from "../flow/edits";
import type { End } from "../flow/Graph";
import { portName } from "../language/terms";
import { t } from "../language/translate";
import { PlainField } from "./Field";
import { Fold } from "./Fold";

/** The wires into a node, as lists, so that a flow can be wired from the keyboard. */
export function Inputs({ node }: { node: string }) {
  const graph = useGraph();
  const { inputs } = graph.ports(node);
  if (inputs.length === 0) return null;
  return (
    <Fold title={t("Inputs")} reveal={graph.into(node).length === 0}>
      {inputs.map((port) => (
        <Input key={port.name} node={node} port={port} />
      ))}
    </Fold>
  );
}

const keyOf = ({ node, port }: End) => `${node}.${port}`;

function Input({ node, port }: { node: string; port: PortInfo }) {
  const bench = useWorkbench();
  const graph = useGraph();
  const input = { node, port: port.name };
  const later = graph.downstream(node);
  const offered = Object.keys(graph.document.nodes)
    .filter((other) => !later.has(other))
    .flatMap((other) =>
      graph
        .ports(other)
        .outputs.filter(({ type }) => type === port.type)
        .map(({ name }) => ({ node: other, port: name })),
    );
  const chosen = graph.sources(input).map(keyOf);
  const choose = (keys: (string | null)[]) =>
    bench.edit((draft) =>
      setSources(
        draft,
        input,
        keys.flatMap((key) => offered.filter((end) => keyOf(end) === key)),
      ),
    );
  const common = {
    "aria-label": t("Input {port}", { port: portName(port.name) }),
    placeholder: chosen.length > 0 ? "" : t("Not connected"),
    searchable: true,
    selectFirstOptionOnChange: true,
    limit: 100,
    data: offered.map((end) => ({
      value: keyOf(end),
      label: `${graph.title(end.node)} (${graph.spelling(end)})`,
    })),
  };
  return (
    <PlainField label={portName(port.name)}>
      {port.arity === "many" ? (
        <MultiSelect {...common} value={chosen} onChange={choose} />
      ) : (
        <Select {...common} value={chosen[0] ?? null} onChange={(key) => choose([key])} />
      )}
    </PlainField>
  );
}

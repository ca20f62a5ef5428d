import { Button, Group, Select, UnstyledButton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Message } from "../app/Message";
import { flowLink } from "../app/route";
import { StateLine } from "../canvas/StateLine";
import { server } from "../connection/server";
import { useAction } from "../editor/ActionButton";
import { useFlow, useGraph, useStatus, useWorkbench } from "../editor/context";
import { look } from "../editor/running";
import type { Example } from "../flow/document";
import { fileAt, pathFrom } from "../flow/paths";
import { PlainField } from "../inspector/Field";
import { Fold } from "../inspector/Fold";
import classes from "../inspector/Inspector.module.css";
import { t } from "../language/translate";
import { KeptSettings } from "../palette/MissingOperator";
import { OperatorIcon } from "../palette/OperatorIcon";
import { fetchFlow } from "./files";
import { pathTo } from "./InnerResults";
import { isComponent } from "./ids";
import { membersOf } from "./members";

/** The ways into the component that the selected node uses. */
export function ComponentButtons() {
  const open = useAction("openComponent");
  const expand = useAction("expandComponent");
  if (!open.enabled) return null;
  return (
    <Group gap={8} grow flex="none">
      {[
        { action: open, text: t("Open") },
        { action: expand, text: t("Expand") },
      ].map(({ action, text }) => (
        <Button
          key={text}
          variant="default"
          title={action.title}
          leftSection={<action.icon size={15} />}
          disabled={!action.enabled}
          onClick={action.perform}
        >
          {text}
        </Button>
      ))}
    </Group>
  );
}

/** Where each node inside a component stands. A click shows its results. */
export function Members({ node }: { node: string }) {
  const members = membersOf(useGraph().catalog, node);
  if (members.length === 0) return null;
  return (
    <Fold title={t("Inside")} reveal>
      <div>
        {members.map((id) => (
          <Member key={id} id={id} />
        ))}
      </div>
    </Fold>
  );
}

function Member({ id }: { id: string }) {
  const bench = useWorkbench();
  const graph = useGraph();
  return (
    <UnstyledButton w="calc(100% + 12px)" className={classes.link} onClick={() => look(bench, id)}>
      <OperatorIcon operator={graph.operator(id)} size={22} />
      <span className="truncate" style={{ flex: 1 }}>
        {pathTo(graph, id)}
      </span>
      <StateLine status={useStatus(id)} />
    </UnstyledButton>
  );
}

/** Stands in for the form of a component that cannot be used, and offers the others. */
export function MissingComponent({ node }: { node: string }) {
  const bench = useWorkbench();
  const { catalog } = useGraph();

  const problem = useStatus(node)?.problems[0];
  if (!problem) return null;
  return (
    <>
      <Message tone="problem">{problem.message}</Message>
      <PlainField
        label={t("Use another component")}
        help={t("The node keeps its settings and wires.")}
      >
        <Select
          aria-label={t("Use another component")}
          searchable
          data={catalog.all
            .filter(({ id }) => isComponent(id))
            .map(({ id, title }) => ({ value: id, label: `${title} (${id})` }))}
          value={null}
          onChange={(file) =>
            file && bench.edit((draft) => draft.set(["nodes", node, "operator"], file))
          }
        />
      </PlainField>
      <KeptSettings node={node} />
    </>
  );
}

const keyOf = ({ flow, node }: Example) => `${flow} › ${node}`;

/** Chooses, among the uses of the open component, the one that feeds its inputs. */
export function ExampleChoice() {
  const bench = useWorkbench();
  const file = useFlow((state) => state.file);
  const example = useFlow(({ document }) => document.component?.example);
  const { data: uses = [] } = useQuery({ queryKey: ["uses", file], queryFn: () => usesOf(file) });
  const choose = (key: string | null) =>
    bench.edit((draft) =>
      draft.set(["component", "example"], uses.find((use) => keyOf(use) === key) ?? null),
    );
  return (
    <PlainField
      label={t("Example")}
      help={t("While you edit the component, its inputs come from this use of it.")}
    >
      <Select
        aria-label={t("Example")}
        placeholder={uses.length > 0 ? t("Choose a use") : t("No flow uses it yet")}
        allowDeselect={false}
        data={uses.map(keyOf)}
        value={example && uses.some((use) => keyOf(use) === keyOf(example)) ? keyOf(example) : null}
        onChange={choose}
      />
      {[...new Set(uses.map(({ flow }) => flow))].map((flow) => (
        <a key={flow} href={flowLink(fileAt(file, flow) ?? flow)} className={classes.help}>
          {t("Used in {flow}", { flow })}
        </a>
      ))}
    </PlainField>
  );
}

async function usesOf(file: string): Promise<Example[]> {
  const { flows } = await server.ask({ type: "ListFlows" });
  const isUse = (flow: string, operator: string) => fileAt(flow, operator) === file;
  const uses = flows
    .filter((card) => card.operators.some((operator) => isUse(card.file, operator)))
    .map(async ({ file: flow }) =>
      Object.entries((await fetchFlow(flow)).nodes)
        .filter(([, { operator }]) => isUse(flow, operator))
        .map(([node]) => ({ flow: pathFrom(file, flow), node })),
    );
  return (await Promise.all(uses)).flat();
}

import { Kbd } from "@mantine/core";
import { Spotlight, type SpotlightActionGroupData, useSpotlight } from "@mantine/spotlight";
import { t, translated } from "../language/translate";
import { OperatorIcon } from "../palette/OperatorIcon";
import { finderLook } from "../palette/OperatorSearch";
import { enabledActions } from "./actions/all";
import { addOperator } from "./adding";
import { useWorkbench } from "./context";
import { shortcutOf } from "./shortcuts";
import type { Workbench } from "./Workbench";

/** Finds any action, node or operator by name. It is also the list of shortcuts. */
export function CommandPalette() {
  const bench = useWorkbench();
  const { opened } = useSpotlight(bench.commandPalette.store);
  return (
    <Spotlight
      store={bench.commandPalette.store}
      shortcut={null}
      limit={100}
      {...finderLook(t("Type a command, a node or an operator"))}
      actions={opened ? commands(bench) : []}
    />
  );
}

function commands(bench: Workbench): SpotlightActionGroupData[] {
  const { graph } = bench;
  const actions = enabledActions(bench).filter(({ name }) => name !== "commands");
  return [
    {
      group: t("Commands"),
      actions: actions.map((action) => ({
        id: action.name,
        label: action.title,
        leftSection: <action.icon size={18} stroke={1.7} />,
        rightSection: action.keys && <Kbd size="xs">{shortcutOf(action)}</Kbd>,
        onClick: action.perform,
      })),
    },
    {
      group: t("Go to a node"),
      actions: Object.keys(graph.document.nodes).map((node) => ({
        id: `node.${node}`,
        label: graph.title(node),
        description: node,
        leftSection: <OperatorIcon operator={graph.operator(node)} size={22} />,
        onClick: () => bench.goTo([node]),
      })),
    },
    {
      group: t("Add an operator"),
      actions: graph.catalog.all.map((operator) => ({
        id: `operator.${operator.id}`,
        label: translated(operator.title),
        keywords: [operator.id, operator.title],
        leftSection: <OperatorIcon operator={operator} size={22} />,
        onClick: () => addOperator(bench, operator.id),
      })),
    },
  ];
}

import { Menu, Text } from "@mantine/core";
import { IconButton } from "../app/IconButton";
import { type ActionName, actionOf, isEnabled } from "./actions/all";
import { useFlow, useUi, useWorkbench } from "./context";
import { shortcutOf } from "./shortcuts";

/** An action, for a component that must be drawn again when it is enabled or disabled. */
export function useAction(name: ActionName) {
  const bench = useWorkbench();
  const enabled = () => isEnabled(bench, name);
  useFlow(enabled);
  useUi(enabled);
  return actionOf(bench, name);
}

export function ActionButton({ name, small }: { name: ActionName; small?: boolean }) {
  const action = useAction(name);
  return (
    <IconButton
      icon={action.icon}
      label={action.title}
      shortcut={shortcutOf(action)}
      small={small}
      disabled={!action.enabled}
      onClick={action.perform}
    />
  );
}

const MENUS = {
  node: [
    ["runToHere", "keepBest", "stop", "showResults", "previewTable", "showModel"],
    ["scoreFile", "publish"],
    ["openComponent", "expandComponent", "makeComponent"],
    ["rename", "duplicate", "copy", "bypass"],
    ["delete"],
  ],
  items: [["makeComponent"], ["duplicate", "copy", "cut", "bypass"], ["delete"]],
  wire: [["addOperator"], ["delete"]],
  canvas: [
    ["addOperator", "addFile", "addNote", "paste"],
    ["runAll", "runWithParameters", "stop"],
    ["selectAll", "arrange", "fit"],
  ],
} satisfies Record<string, ActionName[][]>;

/** The items of a menu: those of its actions that can be done just now. */
export function ActionItems({ menu }: { menu: keyof typeof MENUS }) {
  useFlow((state) => state.statuses);
  const bench = useWorkbench();
  const groups = MENUS[menu]
    .map((names: ActionName[]) => names.filter((name) => isEnabled(bench, name)))
    .filter((names) => names.length > 0);
  return groups.flatMap((names, index) => [
    index > 0 && <Menu.Divider key={`before-${names[0]}`} />,
    ...names.map((name) => {
      const action = actionOf(bench, name);
      return (
        <Menu.Item
          key={name}
          leftSection={<action.icon size={16} stroke={1.8} />}
          rightSection={
            <Text span fz={11} c="dimmed" ml="md" aria-hidden>
              {shortcutOf(action)}
            </Text>
          }
          onClick={action.perform}
        >
          {action.title}
        </Menu.Item>
      );
    }),
  ]);
}

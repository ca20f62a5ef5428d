import { Menu, Portal } from "@mantine/core";
import { ActionItems } from "../editor/ActionButton";
import { useUi, useWorkbench } from "../editor/context";
import { t } from "../language/translate";

export function ContextMenu() {
  const bench = useWorkbench();
  const menu = useUi((ui) => ui.menu);
  if (!menu) return null;
  const [left, top] = menu.screen;
  return (
    <Portal>
      <Menu
        key={`${left} ${top}`}
        opened
        onClose={() => bench.ui.setState({ menu: null })}
        position="bottom-start"
        offset={2}
        clickOutsideEvents={["pointerdown", "wheel"]}
      >
        <Menu.Target>
          <button
            type="button"
            tabIndex={-1}
            aria-label={t("Actions")}
            style={{ position: "fixed", left, top, padding: 0, border: 0 }}
          />
        </Menu.Target>
        <Menu.Dropdown miw={210} onContextMenu={(event) => event.preventDefault()}>
          <ActionItems menu={menu.kind} />
        </Menu.Dropdown>
      </Menu>
    </Portal>
  );
}

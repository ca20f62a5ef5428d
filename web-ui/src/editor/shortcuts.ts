import { getHotkeyHandler, useWindowEvent } from "@mantine/hooks";
import type { Action } from "./actions/Action";
import { enabledActions } from "./actions/all";
import { focusCanvas } from "./selected";
import type { Workbench } from "./Workbench";

const MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
const KEY_NAMES = new Map([
  ["mod", MAC ? "⌘" : "Ctrl"],
  ["shift", MAC ? "⇧" : "Shift"],
  ["Delete", "Del"],
]);

export function shortcutOf({ keys }: Pick<Action, "keys">): string | undefined {
  return keys?.[0]
    ?.split("+")
    .map((key) => KEY_NAMES.get(key) ?? key)
    .join(MAC ? "" : "+");
}

const WITH_OPEN_LIST = "[data-expanded], [contenteditable][aria-controls]";

export function useShortcuts(bench: Workbench): void {
  // Escape leaves the form, unless it is about to close a list.
  useWindowEvent(
    "keydown",
    ({ key, target }) => {
      const field = target as HTMLElement;
      const leaving = key === "Escape" && field.closest("aside") && !field.matches(WITH_OPEN_LIST);
      if (leaving) setTimeout(focusCanvas, 0, bench);
    },
    { capture: true },
  );

  useWindowEvent("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || target.closest("[role=dialog], [role=menu]")) return;
    if (event.key === "Escape" && target === document.body) bench.select([]);

    const typing = target.matches("input, textarea, select, [contenteditable]");
    // Outside the canvas, a bare key must not delete or bypass the node whose form is being filled.
    const elsewhere = target.closest("aside, [data-results]") !== null;
    for (const action of enabledActions(bench)) {
      for (const keys of action.keys ?? []) {
        const inForm = action.inForms && target.closest("aside");
        if (typing && !action.whileTyping && !inForm) continue;
        if (elsewhere && !keys.startsWith("mod+")) continue;
        if (keys === "mod+C" && getSelection()?.isCollapsed === false) continue;
        getHotkeyHandler([[keys, () => action.perform()]])(event);
      }
    }
  });
}

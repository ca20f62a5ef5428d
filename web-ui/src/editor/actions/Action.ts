import type { Icon } from "@tabler/icons-react";
import type { Workbench } from "../Workbench";

/** One thing that the user can do. The toolbar, menus, shortcuts and command palette all use it. */
export interface Action {
  title(bench: Workbench): string;
  icon: Icon;
  keys?: string[];
  /** Whether its shortcut also works while a field has the focus. */
  whileTyping?: boolean;
  /** Whether it works in the fields of a form, which are part of the flow, but not in others. */
  inForms?: boolean;
  /** Without this, it can always be done. */
  enabled?(bench: Workbench): boolean;
  perform(bench: Workbench): void;
}

export const hasNodes = ({ document }: Workbench) => Object.keys(document.nodes).length > 0;

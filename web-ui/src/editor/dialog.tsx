import type { ReactNode } from "react";
import { showDialog } from "../app/dialogs";
import { WorkbenchContext } from "./context";
import type { Workbench } from "./Workbench";

/** Opens a dialog about the open flow. */
export function openDialog(bench: Workbench, title: string, content: ReactNode): void {
  showDialog(title, <WorkbenchContext value={bench}>{content}</WorkbenchContext>);
}

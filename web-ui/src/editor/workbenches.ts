import { Workbench } from "./Workbench";

/** The open flow, and any that was left with edits that the server has not yet had. */
const kept = new Set<Workbench>();

const hasUnsaved = (bench: Workbench) => bench.session.state.unsaved > 0;

export function workbenchFor(file: string): Workbench {
  for (const bench of kept) if (!hasUnsaved(bench)) kept.delete(bench);
  const bench = [...kept].find(({ session }) => session.state.file === file) ?? new Workbench(file);
  kept.add(bench);
  return bench;
}

addEventListener("beforeunload", (event) => {
  if ([...kept].some(hasUnsaved)) event.preventDefault();
});

/** Data files that were chosen on the home page, for the flow that is opened next. */
export const filesToAdd: File[] = [];

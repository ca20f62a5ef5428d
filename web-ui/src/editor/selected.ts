import { askName } from "../app/askName";
import { cornerOf, excerpt, paste as pasteExcerpt, sizeOf } from "../flow/clipboard";
import type { FlowDocument } from "../flow/document";
import { disconnect, remove as removeItems } from "../flow/edits";
import { type Wire, wireId } from "../flow/Graph";
import { freePlace, STEP } from "../flow/layout";
import { t } from "../language/translate";
import type { Workbench } from "./Workbench";

/** Local storage reaches every tab and flow, and needs no permission. */
const CLIPBOARD = "opflow-clipboard";

export function wires(bench: Workbench): Wire[] {
  const { selectedWires } = bench.ui.getState();
  return selectedWires.length === 0
    ? []
    : bench.graph.wires.filter((wire) => selectedWires.includes(wireId(wire)));
}

export function copy(bench: Workbench): void {
  localStorage.setItem(CLIPBOARD, JSON.stringify(excerpt(bench.draft().document, bench.selection)));
}

export function cut(bench: Workbench): void {
  copy(bench);
  remove(bench);
}

export const canPaste = () => CLIPBOARD in localStorage;

export function paste(bench: Workbench): void {
  const copied: FlowDocument = JSON.parse(localStorage.getItem(CLIPBOARD) ?? "");
  bench.goTo(
    bench.edit((draft) =>
      pasteExcerpt(
        draft,
        copied,
        freePlace(draft.document, bench.camera.pointer(), sizeOf(copied)),
        "drop",
      ),
    ),
  );
}

/** The copies take their input from where the originals do. */
export function duplicate(bench: Workbench): void {
  bench.goTo(
    bench.edit((draft) => {
      const copied = excerpt(draft.document, bench.selection);
      const [x, y] = cornerOf(copied);
      const place = freePlace(draft.document, [x, y + STEP[1]], sizeOf(copied));
      return pasteExcerpt(draft, copied, place, "keep");
    }),
  );
}

export function remove(bench: Workbench): void {
  const items = bench.selection;
  // A box around nodes also selects their wires. Those go with the nodes, so that the chain can close.
  const cut = wires(bench).filter(
    ({ from, to }) => !items.includes(from.node) && !items.includes(to.node),
  );
  bench.edit((draft) => {
    for (const wire of cut) disconnect(draft, wire);
    removeItems(draft, items);
  });
  bench.select([]);
}

export function areBypassed({ selectedNodes, document }: Workbench): boolean {
  return selectedNodes.length > 0 && selectedNodes.every((node) => document.nodes[node]?.bypass);
}

export function toggleBypass(bench: Workbench): void {
  const bypass = areBypassed(bench) ? null : true;
  bench.edit((draft) => {
    for (const node of bench.selectedNodes) draft.set(["nodes", node, "bypass"], bypass);
  });
}

export function rename(bench: Workbench): void {
  const { node } = bench;
  if (!node) return;
  askName({
    title: t("Rename the node"),
    confirm: t("Rename"),
    name: bench.graph.title(node),
    onAnswer: (name) => bench.edit((draft) => draft.set(["nodes", node, "title"], name)),
  });
}

export function focusSettings(): void {
  document
    .querySelector<HTMLElement>("#settings :is(input, textarea, [contenteditable], summary)")
    ?.focus();
}

/** Hands the keyboard back to the selected node or note. */
export function focusCanvas({ selection }: Workbench): void {
  document
    .querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(selection[0] ?? "")}"]`)
    ?.focus();
}

import { complain, uploadWithProgress } from "../app/notify";
import type { OperatorInfo } from "../connection/protocol";
import type { Draft } from "../flow/Draft";
import type { Point } from "../flow/document";
import {
  addNode,
  connect,
  connectFrom,
  fitsOnWire,
  inputFor,
  outputFor,
  splice,
} from "../flow/edits";
import { freePlace, placeAfter } from "../flow/layout";
import { pathFrom } from "../flow/paths";
import { runInTurn } from "./running";
import type { Place, Workbench } from "./Workbench";

export function operatorsFor({ graph }: Workbench, { after, before, into }: Place): OperatorInfo[] {
  return graph.catalog.all.filter((operator) => {
    if (into) return fitsOnWire(graph, operator, into);
    if (after) return inputFor(operator.ports, graph.output(after)?.type);
    if (before) return outputFor(operator.ports, graph.input(before)?.type);
    return true;
  });
}

export function searchOperator(bench: Workbench, searchPlace: Place): void {
  bench.ui.setState({ searchPlace });
  bench.operatorSearch.open();
}

/** Adds a node at a place or, without one, after the selected node. */
export function addOperator(bench: Workbench, operator: string, place: Place = {}): void {
  const takesInput = bench.graph.catalog.find(operator)?.ports.inputs.length;
  const source = !place.at && !place.into && takesInput ? bench.node : undefined;
  const node = bench.edit((draft) => {
    const at =
      place.at ??
      (source
        ? placeAfter(draft.document, source)
        : freePlace(draft.document, bench.camera.pointer()));
    const added = addNode(draft, operator, at);
    if (source) connectFrom(draft, source, added);
    else wireUp(draft, added, place);
    return added;
  });
  bench.select([node]);
  if (!place.at) bench.camera.reveal([node]);
}

function wireUp(draft: Draft, node: string, { after, before, into }: Place): void {
  const { graph } = draft;
  const input = after && inputFor(graph.ports(node), graph.output(after)?.type);
  const output = before && outputFor(graph.ports(node), graph.input(before)?.type);
  if (into) splice(draft, node, into);
  if (after && input) connect(draft, { from: after, to: { node, port: input.name } });
  if (before && output) connect(draft, { from: { node, port: output.name }, to: before });
}

/** Uploads data files, makes a reader of each, and shows the last one's table. */
export async function addFiles(bench: Workbench, files: File[], at: Point): Promise<void> {
  const readers: string[] = [];
  for (const file of files) {
    try {
      const path = pathFrom(bench.session.state.file, await uploadWithProgress(file));
      const reader = path.endsWith(".opmodel") ? "load-model" : "read-file";
      readers.push(
        bench.edit((draft) => addNode(draft, reader, freePlace(draft.document, at), { path })),
      );
    } catch (failure) {
      complain(failure);
    }
  }
  const last = readers.at(-1);
  if (!last) return;
  bench.goTo([last]);
  bench.showResults(last);
  await runInTurn(bench, readers);
}

import type { ColumnInfo } from "../connection/protocol";
import type { Draft } from "../flow/Draft";
import type { JsonObject } from "../flow/document";
import { addAfter, addNode, connect } from "../flow/edits";
import type { End } from "../flow/Graph";
import { freePlace, positionOf, STEP } from "../flow/layout";

interface Scoring {
  model: End;
  /** The raw columns that the model needs. */
  inputs: ColumnInfo[];
  /** The file to score. */
  path: string;
}

/** Adds read → predict → drift → write below a model's node, and gives the last three nodes. */
export function buildScoring(draft: Draft, { model, inputs, path }: Scoring) {
  const [x, y] = positionOf(draft.document, model.node);
  const start = freePlace(draft.document, [x, y + STEP[1]], [3 * STEP[0], 0]);
  const append = (node: string, operator: string, settings?: JsonObject) =>
    addAfter(draft, { node, port: "table" }, operator, settings);
  const read = addNode(draft, "read-file", start, { path, ...textTypes(inputs) });
  const predict = append(read, "predict");
  const drift = append(predict, "drift");
  const write = append(drift, "write-file", { path: scoredPath(draft, path) });
  for (const node of [predict, drift]) connect(draft, { from: model, to: { node, port: "model" } });
  return { predict, drift, write };
}

/** A code such as 1.50 keeps its spelling only if it is read as text. */
function textTypes(inputs: ColumnInfo[]): JsonObject {
  const texts = inputs.filter(({ type }) => type === "text");
  return texts.length === 0
    ? {}
    : { types: Object.fromEntries(texts.map(({ name }) => [name, "text"])) };
}

/** In outputs, in the file's own format where that can be written, and not yet used in the flow. */
function scoredPath({ document }: Draft, path: string): string {
  const name = (path.split("/").at(-1) ?? "").replace(/\.gz$/i, "");
  const stem = name.replace(/\.[^.]*$/, "");
  const ending = name.match(/\.(tsv|xlsx|parquet|jsonl?)$/i)?.[0].toLowerCase() ?? ".csv";
  const taken = new Set(Object.values(document.nodes).map(({ settings }) => settings?.path));
  for (let number = 1; ; number++) {
    const scored = `outputs/${stem}-scored${number > 1 ? `-${number}` : ""}${ending}`;
    if (!taken.has(scored)) return scored;
  }
}

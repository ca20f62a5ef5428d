import type { FlowDocument } from "../flow/document";
import type { Json, RunRecord } from "./records";

/** A recorded flow file, which need not state any node. */
export function asDocument(recorded: Json): FlowDocument {
  const document = recorded as FlowDocument;
  return { ...document, nodes: document.nodes ?? {} };
}

interface NodeResult {
  state: "done" | "failed" | "skipped" | "cancelled";
  cached: boolean;
  seconds: number;
}

/** How each node's part in the run ended. */
export function nodeResults({ result }: RunRecord): [string, NodeResult][] {
  return Object.entries((result as unknown as { nodes: Record<string, NodeResult> }).nodes);
}

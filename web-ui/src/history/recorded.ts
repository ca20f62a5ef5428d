import type { RunRecord } from "./records";

interface NodeResult {
  state: "done" | "failed" | "skipped" | "cancelled";
  cached: boolean;
  seconds: number;
}

/** How each node's part in the run ended. */
export function nodeResults({ result }: RunRecord): [string, NodeResult][] {
  return Object.entries((result as unknown as { nodes: Record<string, NodeResult> }).nodes);
}

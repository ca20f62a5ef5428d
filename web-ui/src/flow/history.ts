import type { Change } from "../connection/protocol";

const MAX_STEPS = 500;
const MERGE_MILLISECONDS = 1500;

/** An edit that can be taken back, by the changes that do so. */
export interface Step {
  changes: Change[];
  /** Quick edits of one topic, such as the keystrokes in a field, are undone together. */
  topic?: string;
  time: number;
}

export function remember(steps: Step[], step: Step): Step[] {
  const last = steps.at(-1);
  if (step.topic && last?.topic === step.topic && step.time - last.time < MERGE_MILLISECONDS) {
    return steps.with(-1, { ...step, changes: [...step.changes, ...last.changes] });
  }
  return [...steps.slice(1 - MAX_STEPS), step];
}

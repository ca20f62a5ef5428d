import type { NodeStatus, Trace } from "../connection/protocol";

export interface Curve {
  name: string;
  x: (number | null)[];
  y: (number | null)[];
}

export function extended(curves: Curve[], trace: Trace): Curve[] {
  const index = curves.findIndex((curve) => curve.name === trace.curve);
  const earlier = trace.replace ? undefined : curves[index];
  const curve = {
    name: trace.curve,
    x: [...(earlier?.x ?? []), ...trace.x],
    y: [...(earlier?.y ?? []), ...trace.y],
  };
  return index < 0 ? [...curves, curve] : curves.with(index, curve);
}

/** Whether a node's curves no longer belong to it: it will run anew, or has another run's result. */
export function outdatesCurves(before: NodeStatus | undefined, after: NodeStatus): boolean {
  if (!before || before.state === "running" || before.state === "queued") return false;
  if (after.state === "queued") return before.state !== "done";
  return before.result?.identity !== after.result?.identity;
}

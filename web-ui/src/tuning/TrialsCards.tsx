import { lazy, type ReactNode, Suspense, useMemo } from "react";
import type { Trials } from "../connection/protocol";
import { TrialsTable } from "./TrialsTable";
import { chartOf } from "./trials";

const Plot = lazy(() => import("../results/charts/Plot"));

/** A search's table and chart, while it runs and afterwards. */
export function TrialsCards({ trials, tools }: { trials: Trials; tools: ReactNode }) {
  const chart = useMemo(() => chartOf(trials), [trials]);
  return (
    <>
      <TrialsTable trials={trials} />
      <Suspense>
        <Plot view={chart} tools={tools} />
      </Suspense>
    </>
  );
}

import { lazy, type ReactNode, Suspense, useMemo } from "react";
import type { Trials } from "../connection/protocol";

import { chartOf } from "./trials";

const Plot = lazy(() => import("../results/charts/Plot"));

interface Props {
  trials: Trials;
  table: ReactNode;
  tools: ReactNode;
}

/** A search's table and chart, while it runs and afterwards. */
export function TrialsCards({ trials, table, tools }: Props) {
  const chart = useMemo(() => chartOf(trials), [trials]);
  return (
    <>
      {table}
      <Suspense>
        <Plot view={chart} tools={tools} />
      </Suspense>
    </>
  );
}

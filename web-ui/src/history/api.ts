import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { queries } from "../connection/server";
import { askJson } from "../connection/transfers";
import type { RestoredFlow, RunEntry, RunPage, RunRecord, Trend } from "./records";

/** A command line's runs reach the server only through the disk, so the list asks again. */
const REFRESH_MILLISECONDS = 1000;

export const runAddress = (id: string) => `/v1/runs/${id}`;

export const isUnderWay = ({ state }: RunEntry) => state === "queued" || state === "running";

function get<T>(path: string, query: Record<string, string | null> = {}): Promise<T> {
  const given = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== null);
  return askJson(`${path}?${new URLSearchParams(given)}`);
}

/** The runs of a flow or, for null, of all flows. */
export function useRuns(flow: string | null) {
  return useInfiniteQuery({
    queryKey: ["runs", flow],
    queryFn: ({ pageParam }) => get<RunPage>("/v1/runs", { flow, before: pageParam }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    refetchInterval: REFRESH_MILLISECONDS,
    gcTime: 0,
  });
}

export function useRecord({ id, state }: RunEntry) {
  return useQuery({
    queryKey: ["record", id, state],
    queryFn: () => get<RunRecord>(`${runAddress(id)}/record`),
    staleTime: Infinity,
  });
}

/** A metric or, for null, the leading one. It is fetched again when `version` changes. */
export function useTrend(flow: string, metric: string | null, version: string) {
  return useQuery({
    queryKey: ["trend", flow, metric, version],
    queryFn: () => get<Trend>("/v1/trend", { flow, metric }),
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
}

/** A run's flow, for which the server first brings back any component that has changed. */
export function flowOf(id: string): Promise<RestoredFlow> {
  return askJson(`/api/runs/${id}/flow`, { method: "POST" });
}

export async function stopRun(id: string): Promise<void> {
  await askJson(`${runAddress(id)}/cancel`, { method: "POST" });
  await queries.invalidateQueries({ queryKey: ["runs"] });
}

export async function deleteRun(id: string): Promise<void> {
  await askJson(runAddress(id), { method: "DELETE" });
  await queries.invalidateQueries({ queryKey: ["runs"] });
}

/** Takes the latest run of these targets, which the user did not ask for, out of the history. */
export async function forgetRun(flow: string, targets: string[]): Promise<void> {
  const { runs } = await get<RunPage>("/v1/runs", { flow });
  const run = runs.find((other) => other.startedBy === "editor" && equal(other.targets, targets));
  if (run) await deleteRun(run.id);
}

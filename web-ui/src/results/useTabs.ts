import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { NodeStatus, State } from "../connection/protocol";
import { queries, server } from "../connection/server";
import { useFlow, useForm } from "../editor/context";
import { liveTab, previewTab, resultTabs, type Tab } from "./tabs";

/** What a node gave before it came to one of these would mislead. */
const WITHOUT_RESULTS: (State | undefined)[] = ["failed", "held-back", "bypassed"];

/** The tabs that a node has just now, and whether their results are out of date. */
export function useTabs(node: string, status: NodeStatus | undefined) {
  const file = useFlow((state) => state.file);
  const curves = useFlow((state) => state.curves.get(node));
  const liveView = useFlow((state) => state.liveViews.get(node));
  const previews = useForm(node)?.previews ?? [];
  const identity = status?.result?.identity;
  const { data, isLoading, isPlaceholderData, error } = useQuery({
    queryKey: ["results", file, node, identity],
    queryFn: identity ? () => server.ask({ type: "DescribeResults", node }) : skipToken,
    // A form stays in place while its own changes are run.
    placeholderData: (before) =>
      before?.views.some(({ type }) => type === "RowForm") ? before : undefined,
    staleTime: Infinity,
  });
  // An answer that was asked for just as the result changed may be of the new one. So once the new
  // result is shown, nothing is kept of the old.
  const shown = data !== undefined && !isPlaceholderData;
  useEffect(() => {
    if (!shown) return;
    queries.removeQueries({
      type: "inactive",
      predicate: ({ queryKey }) => queryKey[2] === node && !queryKey.includes(identity),
    });
  }, [node, identity, shown]);
  const state = status?.state;
  let tabs: Tab[] = [];
  let outdated = false;
  if (state === "running" && (curves || liveView)) {
    tabs = [liveTab(curves ?? [], liveView)];
  } else if (state !== "done" && state !== "failed" && previews.length > 0) {
    tabs = [previewTab(node, previews)];
  } else if (data && identity && !WITHOUT_RESULTS.includes(state)) {
    tabs = resultTabs({ node, identity, results: data });
    const rerunsItself =
      data.views.some(({ type }) => type === "RowForm") && status?.staleness === "settings";
    outdated = (state === "stale" && !rerunsItself) || state === "not-ready";
  }
  return { tabs, outdated, error, loading: isLoading || state === "running" || state === "queued" };
}

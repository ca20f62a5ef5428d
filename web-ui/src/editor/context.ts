import { useQuery } from "@tanstack/react-query";
import { createContext, useContext } from "react";
import { useStore } from "zustand";
import { server, useCatalog } from "../connection/server";
import { own } from "../flow/document";
import type { FlowState } from "../flow/state";
import type { UiState, Workbench } from "./Workbench";

export const WorkbenchContext = createContext<Workbench | null>(null);

export function useWorkbench(): Workbench {
  const bench = useContext(WorkbenchContext);
  if (!bench) throw new Error("Only the editor's page has a workbench.");
  return bench;
}

export function useFlow<T>(selector: (state: FlowState) => T): T {
  return useStore(useWorkbench().session.store, selector);
}

export function useUi<T>(selector: (state: UiState) => T): T {
  return useStore(useWorkbench().ui, selector);
}

export const useNode = (node: string) => useFlow(({ document }) => own(document.nodes, node));
export const useStatus = (node: string) => useFlow(({ statuses }) => statuses.get(node));

/** The graph, for a component that must be drawn again when a node, wire or operator changes. */
export function useGraph() {
  useFlow(({ document }) => document.nodes);
  useCatalog();
  return useWorkbench().graph;
}

/**
 * What the server's latest plan knows of a node: its columns, inferred values and previews.
 * The workbench asks again after each plan, and an equal answer draws nothing anew.
 */
export function useForm(node: string) {
  const file = useFlow((state) => state.file);

  return useQuery({
    queryKey: ["form", file, node],
    queryFn: () => server.ask({ type: "DescribeForm", node }),

    staleTime: Infinity,
    gcTime: 0,
  }).data;
}

import { server } from "../connection/server";
import { flowAddress } from "../connection/transfers";
import type { FlowDocument } from "../flow/document";
import { FLOW_SUFFIX } from "./ids";

/** A flow of the workspace, as it is saved. */
export async function fetchFlow(file: string): Promise<FlowDocument> {
  const response = await fetch(flowAddress(file), { cache: "no-store" });
  const content = await response.json();
  if (!response.ok) throw new Error(content.error);
  return { ...content, nodes: content.nodes ?? {} };
}

/** What a component's file, and the node that uses it, are called if those names are free. */
export const slugOf = (name: string) =>
  name
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join("-") || "component";

/** Saves a new flow under a free name, and gives its file. */
export async function saveFlow(slug: string, document: FlowDocument): Promise<string> {
  const { file } = await server.ask({
    type: "ImportFlow",
    fileName: slug + FLOW_SUFFIX,
    content: `${JSON.stringify({ format: 1, ...document }, null, 2)}\n`,
  });
  return file;
}

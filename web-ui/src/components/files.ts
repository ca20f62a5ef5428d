import { warn } from "../app/notify";
import { server } from "../connection/server";
import { askJson, download, flowAddress } from "../connection/transfers";
import type { FlowDocument } from "../flow/document";
import { asDocument } from "../flow/document";
import { FLOW_SUFFIX } from "../flow/paths";
import { t } from "../language/translate";
import { isComponent } from "./ids";

/** A flow of the workspace, as it is saved. */
export async function fetchFlow(file: string): Promise<FlowDocument> {
  return asDocument(await askJson(flowAddress(file), { cache: "no-store" }));
}

/** Downloads a flow's file, and names the components that it needs but does not hold. */
export async function exportFlow(file: string, operators: string[]): Promise<void> {
  await download(flowAddress(file), file);
  const files = [...new Set(operators.filter(isComponent))].join(", ");
  if (files) warn(t("The flow also needs its components. Export them too: {files}", { files }));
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

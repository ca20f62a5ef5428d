import { IconArrowsMaximize, IconComponents, IconExternalLink } from "@tabler/icons-react";
import { complain } from "../app/notify";
import { flowLink, go } from "../app/route";
import type { Action } from "../editor/actions/Action";
import { areBypassed } from "../editor/selected";
import type { Workbench } from "../editor/Workbench";
import { own } from "../flow/document";
import { fileAt, isAtTop } from "../flow/paths";
import { t } from "../language/translate";
import { fetchFlow } from "./files";
import { Inlining } from "./Inlining";
import { isComponent, portOf } from "./ids";
import { makeComponent } from "./MakeComponent";

/** What can be done with components. */
export const COMPONENT_ACTIONS = {
  makeComponent: {
    title: () => t("Make a component"),
    icon: IconComponents,
    keys: ["mod+G"],
    enabled: ({ session, document, selection }) =>
      isAtTop(session.state.file) &&
      selection.some((item) => {
        const selected = own(document.nodes, item);
        return selected && !portOf(selected);
      }),
    perform: makeComponent,
  },
  openComponent: {
    title: () => t("Open the component"),
    icon: IconExternalLink,
    keys: ["O"],
    enabled: (bench) => usedFile(bench) !== undefined,
    perform: (bench) => go(flowLink(usedFile(bench) ?? "")),
  },
  expandComponent: {
    title: () => t("Expand into its nodes"),
    icon: IconArrowsMaximize,
    keys: ["mod+shift+G"],
    enabled: (bench) =>
      usedFile(bench) !== undefined &&
      bench.graph.operator(bench.node ?? "") !== undefined &&
      !areBypassed(bench),
    perform: (bench) => expand(bench).catch(complain),
  },
} satisfies Record<string, Action>;

/** The file of the selected node's component, if that is in the workspace. */
function usedFile({ session, document, node = "" }: Workbench): string | undefined {
  const operator = own(document.nodes, node)?.operator ?? "";
  return isComponent(operator) ? fileAt(session.state.file, operator) : undefined;
}

async function expand(bench: Workbench): Promise<void> {
  const { node = "" } = bench;
  const before = own(bench.document.nodes, node)?.operator;
  const component = await fetchFlow(usedFile(bench) ?? "");
  if (own(bench.document.nodes, node)?.operator === before)
    bench.goTo(bench.edit((draft) => new Inlining(draft, node, component).apply()));
}

import { Tabs } from "@mantine/core";
import { IconArrowsDiagonal, IconArrowsDiagonalMinimize2, IconX } from "@tabler/icons-react";
import { memo, type ReactNode } from "react";
import { Guard } from "../app/Guard";
import { IconButton } from "../app/IconButton";
import { Message } from "../app/Message";
import { InnerChoice, useShownNode } from "../components/InnerResults";
import { isInner, outermost } from "../components/ids";
import { useGraph, useStatus, useUi, useWorkbench } from "../editor/context";
import { run } from "../editor/running";
import { ModelTools, scoredModel } from "../explaining/ModelTools";
import { t } from "../language/translate";
import { OperatorIcon } from "../palette/OperatorIcon";
import { Blank, NoResult, Waiting } from "./NoResult";
import classes from "./ResultsPanel.module.css";
import { useTabs } from "./useTabs";

/** What the watched node has made or, until it has, what it is doing or would do. */
export const ResultsPanel = memo(function ResultsPanel() {
  const node = useShownNode();
  return (
    <section className={classes.panel} aria-label={t("Results")} data-results>
      {node === null ? (
        <>
          <Bar>
            <h2>{t("Results")}</h2>
          </Bar>
          <Blank title={t("Select a node to see its results")} />
        </>
      ) : (
        <Guard key={node}>
          <NodeResults node={node} />
        </Guard>
      )}
    </section>
  );
});

function NodeResults({ node }: { node: string }) {
  const bench = useWorkbench();
  const graph = useGraph();
  const status = useStatus(node);
  const { tabs, loading, error, outdated } = useTabs(node, status);
  const wanted = useUi((ui) => ui.resultsTab);
  const tab = tabs.find(({ name }) => name === wanted) ?? tabs[0];
  // A model's tools wire it to new nodes, which only a component's outputs allow.
  const isInnerModel =
    isInner(node) && graph.output({ node, port: tab?.name ?? "" })?.type === "model";
  const scored = status?.state === "done" && scoredModel(graph, node);
  const scoredTools = scored && <ModelTools model={scored} />;
  return (
    <Tabs
      className={classes.panel}
      value={tab?.name ?? null}
      onChange={(resultsTab) => bench.ui.setState({ watched: node, resultsTab })}
    >
      <Bar tools={isInnerModel ? undefined : (tab?.tools ?? scoredTools)}>
        <OperatorIcon operator={graph.operator(outermost(node))} size={22} />
        <h2 className="truncate">{graph.title(outermost(node))}</h2>

        {tab && (
          <Tabs.List className={classes.tabs}>
            {tabs.map(({ name, title }) => (
              <Tabs.Tab key={name} value={name}>
                {title}
              </Tabs.Tab>
            ))}
          </Tabs.List>
        )}
      </Bar>
      <InnerChoice node={node} />
      {outdated && (
        <div className={classes.banner}>
          <Message
            tone="problem"
            remedy={
              status?.state === "stale"
                ? { label: t("Run again"), apply: () => run(bench, [node], wanted) }
                : undefined
            }
          >
            {t("These results are from before the latest change.")}
          </Message>
        </div>
      )}
      {tab && (
        <Tabs.Panel value={tab.name} className={classes.content}>
          {tab.content}
        </Tabs.Panel>
      )}
      {!tab && (loading ? <Waiting /> : <NoResult node={node} status={status} error={error} />)}
    </Tabs>
  );
}

function Bar({ tools, children }: { tools?: ReactNode; children: ReactNode }) {
  const { ui } = useWorkbench();
  const large = useUi(({ resultsPanel }) => resultsPanel === "large");
  return (
    <div className={classes.bar}>
      {children}
      <div className={classes.tools}>
        {tools}
        <IconButton
          icon={large ? IconArrowsDiagonalMinimize2 : IconArrowsDiagonal}
          label={large ? t("Show the canvas again") : t("Enlarge the results")}
          onClick={() => ui.setState({ resultsPanel: large ? "open" : "large" })}
        />
        <IconButton
          icon={IconX}
          label={t("Close the results")}
          onClick={() => ui.setState({ resultsPanel: "closed" })}
        />
      </div>
    </div>
  );
}

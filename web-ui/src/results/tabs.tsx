import { Button } from "@mantine/core";
import { IconPlayerPlayFilled } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Results, View } from "../connection/protocol";
import { useFlow, useForm, useGraph, useWorkbench } from "../editor/context";
import { run } from "../editor/running";
import { ModelTools } from "../explaining/ModelTools";
import type { Curve } from "../flow/curves";
import { portName } from "../language/terms";
import { t } from "../language/translate";
import { plainChart } from "./charts/plainChart";
import { ModelFacts } from "./ModelFacts";
import { Notices } from "./Notices";
import { Selectable } from "./selection/Selectable";
import type { TableSource } from "./table/blocks";
import { DataTable } from "./table/DataTable";
import { TableTools } from "./table/TableTools";
import { Report } from "./views/Report";
import { GridTable } from "./views/Tables";

export interface Tab {
  /** That of its port, if it shows one. */
  name: string;
  title: string;
  content: ReactNode;
  tools?: ReactNode;
}

interface Outcome {
  node: string;
  identity: string;
  results: Results;
}

/** A tab for each port, and one for the views unless a model's tab holds them. The most telling leads. */
export function resultTabs({
  node,
  identity,
  results: { tables, models, notices, views },
}: Outcome): Tab[] {
  // A new result clears the selection, but must not take the keyboard out of a form.
  const key = views.some(({ type }) => type === "RowForm") ? node : identity;
  const selectable = (more?: ReactNode) => (
    <Selectable key={key} node={node} identity={identity}>
      <Report notices={notices} views={views}>
        {more}
      </Report>
    </Selectable>
  );
  const modelTabs = Object.entries(models).map<Tab>(([port, model]) => ({
    name: port,
    title: port === "model" ? t("Model") : titleOf(port),
    tools: <ModelTools model={{ node, port }} />,
    content: selectable(<ModelFacts model={model} />),
  }));
  const tableTabs = Object.entries(tables).map<Tab>(([port, info]) => {
    const table = { node, port, identity, info };
    return {
      name: port,
      title: port === "table" ? t("Table") : titleOf(port),
      tools: <TableTools table={table} />,
      content: (
        <>
          {modelTabs.length === 0 && <Notices notices={notices} strip />}
          <OutputTable key={`${port} ${identity}`} table={table} />
        </>
      ),
    };
  });
  const reported =
    modelTabs.length === 0 && (views.length > 0 || (tableTabs.length === 0 && notices.length > 0));
  const report: Tab[] = reported
    ? [{ name: "report.", title: t("Report"), content: selectable() }]
    : [];
  const drawn = views.some(({ type }) => type !== "Grid" && type !== "Metrics");
  return drawn ? [...modelTabs, ...report, ...tableTabs] : [...modelTabs, ...tableTabs, ...report];
}

/** A node that is there to make columns shows the first of them, which may be far to the right. */
function OutputTable({ table }: { table: TableSource }) {
  const operator = useGraph().operator(table.node);
  const makesColumns = operator?.category === "columns" || operator?.id === "predict";
  const before = useForm(table.node)?.columns.table?.known;
  const known = new Set(before?.map(({ name }) => name));
  const added = table.info.columns.findIndex(({ name }) => !known.has(name));
  return <DataTable table={table} reveal={makesColumns && added > 0 ? added : undefined} />;
}

function titleOf(port: string): string {
  return portName(port).replace(/^./, (letter) => letter.toUpperCase());
}

export function liveTab(curves: Curve[], view?: View): Tab {
  const measure = curves.length === 1 ? (curves[0]?.name ?? "") : "";
  const chart = plainChart(
    t("Training"),
    "",
    measure,
    curves.map((curve) => ({ ...curve, mark: "line" })),
  );
  return {
    name: "live.",
    title: t("Live"),
    content: <Report notices={[]} views={[view ?? chart]} />,
  };
}

export function previewTab(node: string, previews: View[]): Tab {
  const [first] = previews;
  return {
    name: "preview.",
    title: t("Preview"),
    tools: <RunButton node={node} />,
    content:
      first?.type === "Grid" && previews.length === 1 ? (
        <GridTable grid={first} verbatim />
      ) : (
        <Report notices={[]} views={previews} />
      ),
  };
}

function RunButton({ node }: { node: string }) {
  const bench = useWorkbench();
  const running = useFlow((state) => state.running);
  return (
    <Button
      variant="default"
      h={26}
      mr={4}
      leftSection={<IconPlayerPlayFilled size={12} />}
      disabled={running}
      onClick={() => run(bench, [node])}
    >
      {t("Run to see all rows")}
    </Button>
  );
}

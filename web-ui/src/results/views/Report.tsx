import { lazy, type ReactNode, Suspense } from "react";
import type { Headline, Remark, View } from "../../connection/protocol";
import { BarList } from "../../explaining/BarList";
import { RowEditor } from "../../explaining/RowEditor";
import { score } from "../../language/format";
import { t, translated } from "../../language/translate";
import { TrialsCards } from "../../tuning/TrialsCards";
import { Notices } from "../Notices";
import { Card } from "./Card";
import classes from "./Report.module.css";
import { GridTable, MetricsTable } from "./Tables";

const RegionsPlot = lazy(() => import("../../explaining/RegionsPlot"));
const Plot = lazy(() => import("../charts/Plot"));

/** A grid with more columns than this takes a whole row. */
const NARROW_COLUMNS = 4;

interface Props {
  notices: Remark[];
  views: View[];
  children?: ReactNode;
}

/** A node's views, as cards. */
export function Report({ notices, views, children }: Props) {
  const headlines = views.filter((view) => view.type === "Headline");
  const cards = views.filter((view) => view.type !== "Headline");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section className={classes.report} tabIndex={0} aria-label={t("Report")}>
      <Notices notices={notices} />
      <div className={classes.cards} data-single={(cards.length === 1 && !children) || undefined}>
        {cards.map((view, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: titles may repeat, and the order is fixed.
          <ViewCard key={index} view={view} headlines={index === 0 ? headlines : []} />
        ))}
        {cards.length === 0 && headlines.length > 0 && (
          <Card title={t("Result")} tools={<Headlines headlines={headlines} />} />
        )}
        {children}
      </div>
    </section>
  );
}

function ViewCard({ view, headlines }: { view: Exclude<View, Headline>; headlines: Headline[] }) {
  const title = translated(view.title);
  const tools = <Headlines headlines={headlines} />;
  switch (view.type) {
    case "Metrics":
      return (
        <Card title={title} tools={tools} wide={view.groups.length > NARROW_COLUMNS}>
          <MetricsTable metrics={view} />
        </Card>
      );
    case "Grid":
      return (
        <Card title={title} tools={tools} wide={view.header.length > NARROW_COLUMNS}>
          <GridTable grid={view} />
        </Card>
      );
    case "Bars":
      return <BarList bars={view} tools={tools} />;
    case "Trials":
      return <TrialsCards trials={view} tools={tools} />;
    case "RowForm":
      return <RowEditor form={view} />;
    case "Regions":
      return (
        <Suspense>
          <RegionsPlot regions={view} tools={tools} />
        </Suspense>
      );
    case "Matrix":
    case "Chart":
    case "Pie":
    case "Boxes":
    case "ScatterMatrix":
    case "Parallel":
      return (
        <Suspense
          fallback={
            <Card title={title}>
              <div className={classes.plot} />
            </Card>
          }
        >
          <Plot view={view} tools={tools} />
        </Suspense>
      );
  }
}

function Headlines({ headlines }: { headlines: Headline[] }) {
  return headlines.map(({ title, value }) => (
    <span key={title} className={classes.headline}>
      {translated(title)} <strong>{score(value)}</strong>
    </span>
  ));
}

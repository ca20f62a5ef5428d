import { useElementSize } from "@mantine/hooks";
import { summaryOf } from "../canvas/summary";
import type { Point } from "../flow/document";
import { wireId } from "../flow/Graph";
import { NODE_WIDTH, topLeft } from "../flow/layout";
import { rowCount } from "../language/format";
import { t } from "../language/translate";
import { OperatorIcon } from "../palette/OperatorIcon";
import classes from "./FlowDrawing.module.css";
import type { Entry, ReportedFlow } from "./ReportedFlow";
import { StandingMark } from "./StandingMark";

const NODE_HEIGHT = 78;
/** The canvas leaves room below a node for its curve or score, which is not drawn here. */
const SQUEEZE = 0.8;
/** A flow that would be smaller than this scrolls instead. */
const MIN_ZOOM = 0.55;
/** A model's wire runs below a table's. */
const WIRE_HEIGHTS = { table: 0.4, model: 0.7 };

/** The nodes and wires. Each node links to its results. */
export function FlowDrawing({ flow }: { flow: ReportedFlow }) {
  const frame = useElementSize();
  const places = placesOf(flow.entries);
  const width = Math.max(...[...places.values()].map(([x]) => x)) + NODE_WIDTH;
  const height = Math.max(...[...places.values()].map(([, y]) => y)) + NODE_HEIGHT;
  const zoom = Math.max(MIN_ZOOM, Math.min(1, frame.width / width));
  return (
    <nav className={classes.frame} aria-label={t("Flow")}>
      <div ref={frame.ref} />
      <div className={classes.sheet} style={{ width, height, zoom }}>
        <svg width={width} height={height} aria-hidden="true">
          {flow.graph.wires.map((wire) => {
            const cargo = flow.graph.output(wire.from)?.type ?? "table";
            const [from = [0, 0], to = [0, 0]] = [wire.from, wire.to].map(({ node }) =>
              places.get(node),
            );
            const path = curve(from, to, NODE_HEIGHT * WIRE_HEIGHTS[cargo]);
            return <path key={wireId(wire)} d={path} stroke={`var(--${cargo})`} />;
          })}
        </svg>
        {flow.entries.map((entry) => (
          <Box key={entry.anchor} flow={flow} entry={entry} place={places.get(entry.id)} />
        ))}
      </div>
    </nav>
  );
}

function Box({ flow, entry, place }: { flow: ReportedFlow; entry: Entry; place?: Point }) {
  if (!place) return null;
  const operator = flow.graph.operator(entry.id);
  const [table] = Object.values(entry.results?.tables ?? {});
  return (
    <a
      href={`#${entry.anchor}`}
      className={classes.node}
      data-standing={entry.standing}
      style={{ left: place[0], top: place[1], width: NODE_WIDTH, height: NODE_HEIGHT }}
    >
      <OperatorIcon operator={entry.look} size={30} />
      <strong className="truncate">{entry.title}</strong>
      <small className="truncate">{summaryOf(operator, entry.settings)}</small>
      <StandingMark standing={entry.standing} text={table && rowCount(table.rows)} />
    </a>
  );
}

function placesOf(entries: Entry[]): Map<string, Point> {
  const drawn = entries.flatMap(({ id, position }) => (position ? [{ id, position }] : []));
  const [left, top] = topLeft(drawn.map(({ position }) => position));
  return new Map(drawn.map(({ id, position: [x, y] }) => [id, [x - left, (y - top) * SQUEEZE]]));
}

function curve([fromX, fromY]: Point, [endX, toY]: Point, down: number): string {
  const [startX, startY, endY] = [fromX + NODE_WIDTH, fromY + down, toY + down];
  const reach = Math.max(20, Math.abs(endX - startX) / 2);
  return `M${startX} ${startY}C${startX + reach} ${startY} ${endX - reach} ${endY} ${endX} ${endY}`;
}

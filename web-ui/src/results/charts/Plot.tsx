import { useComputedColorScheme } from "@mantine/core";
import { IconPhotoDown, IconZoomIn, IconZoomInArea, IconZoomReset } from "@tabler/icons-react";
import {
  type KeyboardEvent,
  type ReactNode,
  useContext,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { IconButton } from "../../app/IconButton";
import type { Picked, Selection } from "../../connection/protocol";
import { saveAs } from "../../connection/transfers";
import { t, translated } from "../../language/translate";
import { SelectionContext } from "../selection/context";
import type { Span } from "../views/arrangement";
import { Card } from "../views/Card";
import classes from "../views/Report.module.css";
import { lookOf } from "./look";
import { type Drag, Painter } from "./Painter";
import { figureFor, type Manner, mannerOf, type Plottable } from "./plottable";

const NO_PICKS: Picked[] = [];
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

interface Props {
  view: Plottable;
  tools: ReactNode;
  heights?: Span;
}

/** A chart of any kind, with hover values, zoom, a download and the selecting of rows. */
export default function Plot({ view, tools, heights }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const [painter, setPainter] = useState<Painter>();
  const [zoomed, setZoomed] = useState(false);
  const [dragZooms, setDragZooms] = useState(false);
  const [size, setSize] = useState("");
  const dark = useComputedColorScheme("light", { getInitialValueInEffect: false }) === "dark";
  const rows = useContext(SelectionContext);
  const picks = rows?.current?.view === view ? rows.current.selection.picks : NO_PICKS;
  const manner = mannerOf(view);
  const selecting = rows ? manner.selecting : undefined;
  const drag: Drag =
    selecting === "box" && !dragZooms ? "select" : manner.zooms ? "zoom" : "nothing";
  const title = translated(view.title);

  const select = useEffectEvent((selection: Selection | null) => {
    if (selecting && (selection || picks.length > 0))
      rows?.select(selection && { view, selection });
  });
  const resized = useEffectEvent((painter: Painter) => {
    if (!painter.fitHost()) return;
    if (manner.measured) setSize(`${painter.chart.getWidth()} ${painter.chart.getHeight()}`);
    // The rows take room from the charts, which may push this one out of sight.
    if (picks.length > 0 && !manner.minHeight) host.current?.scrollIntoView({ block: "nearest" });
  });

  useEffect(() => {
    if (!host.current) return;
    const created = new Painter(host.current, { zoomed: () => setZoomed(true), selected: select });
    const resizing = new ResizeObserver(() => resized(created));
    resizing.observe(host.current);
    setPainter(created);
    return () => {
      resizing.disconnect();
      created.chart.dispose();
    };
  }, []);

  const drawn = useRef<{ painter: Painter; view: Plottable; dark: boolean }>(undefined);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a figure laid out in pixels follows the size.
  useEffect(() => {
    if (!painter) return;
    // The page takes on a new theme only after this effect, and its colours are read from there.
    // With a task for each chart, the page also answers between those of one report.
    const drawing = setTimeout(() => {
      const { chart } = painter;
      const figure = figureFor(view, { look: lookOf(dark), picks, heights }, [
        chart.getWidth(),
        chart.getHeight(),
      ]);
      const before = drawn.current;
      if (before?.painter === painter && before.view === view && before.dark === dark) {
        painter.redraw(figure, picks);
      } else {
        painter.draw(figure, picks, mannerOf(view));
        setZoomed(false);
      }
      painter.dragTo(drag);
      drawn.current = { painter, view, dark };
      host.current?.setAttribute("data-drawn", "");
    });
    return () => clearTimeout(drawing);
  }, [painter, view, dark, picks, drag, size]);

  const zoomTo = (start: number, end: number) => {
    painter?.chart.dispatchAction({ type: "dataZoom", start, end });
    setZoomed(start > 0);
  };
  const save = () =>
    painter &&
    saveAs(
      painter.chart.getDataURL({ pixelRatio: 2, backgroundColor: lookOf(dark).surface }),
      `${title}.png`,
    );
  const press = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (step) painter?.step(step);
    else if (event.key === "Enter") painter?.chooseReached();
    else if (event.key === "Escape" && picks.length > 0) rows?.select(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const zoomIn = drag === "zoom" ? t("Zoom in, or drag a box over the chart") : t("Zoom in");
  return (
    <Card
      title={title}
      wide={manner.wide}
      tools={
        <>
          {selecting && picks.length === 0 && !dragZooms && (
            <span className={classes.hint}>
              <span>{hintFor(selecting)}</span>
            </span>
          )}
          {tools}
          {selecting === "box" && manner.zooms && (
            <IconButton
              small
              icon={IconZoomInArea}
              label={t("Drag to zoom instead of selecting")}
              aria-pressed={dragZooms}
              variant={dragZooms ? "light" : "subtle"}
              onClick={() => setDragZooms(!dragZooms)}
            />
          )}
          {manner.zooms && (
            <IconButton
              small
              icon={zoomed ? IconZoomReset : IconZoomIn}
              label={zoomed ? t("Show all") : zoomIn}
              onClick={() => (zoomed ? zoomTo(0, 100) : zoomTo(25, 75))}
            />
          )}
          <IconButton small icon={IconPhotoDown} label={t("Download as PNG")} onClick={save} />
        </>
      }
    >
      <div
        className={classes.plot}
        style={{ minHeight: manner.minHeight }}
        role="img"
        aria-label={title}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys read out its marks.
        tabIndex={0}
        onKeyDown={press}
        onBlur={() => painter?.leave()}
      >
        <div>
          <div ref={host} style={{ height: "100%" }} />
        </div>
      </div>
    </Card>
  );
}

function hintFor(selecting: Manner["selecting"]): string {
  if (selecting === "axes") return t("Drag along an axis to select rows");
  return selecting === "box" ? t("Drag to select rows") : t("Click to see the rows");
}

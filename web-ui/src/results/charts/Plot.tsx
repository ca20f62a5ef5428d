import { useComputedColorScheme } from "@mantine/core";
import { IconPhotoDown, IconZoomIn, IconZoomReset } from "@tabler/icons-react";
import { BarChart, HeatmapChart, LineChart, ScatterChart } from "echarts/charts";
import {
  DataZoomComponent,
  GridComponent,
  LegendComponent,
  ToolboxComponent,
  TooltipComponent,
  VisualMapComponent,
} from "echarts/components";
import { type EChartsType, init, use as install } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { IconButton } from "../../app/IconButton";
import type { Chart, Matrix } from "../../connection/protocol";
import { saveAs } from "../../connection/transfers";
import { t, translated } from "../../language/translate";
import { Card } from "../views/Card";
import classes from "../views/Report.module.css";
import { chartOption } from "./chartOption";
import { type Drawing, type Look, lookOf } from "./look";
import { matrixOption } from "./matrixOption";

install([
  BarChart,
  HeatmapChart,
  LineChart,
  ScatterChart,
  DataZoomComponent,
  GridComponent,
  LegendComponent,
  ToolboxComponent,
  TooltipComponent,
  VisualMapComponent,
  CanvasRenderer,
]);

/** Dragging a box zooms. That is the toolbox's work, though its own buttons stay out of sight. */
const ZOOM_BY_BOX = { toolbox: { top: -100, feature: { dataZoom: { filterMode: "none" } } } };

function optionOf(view: Chart | Matrix | Drawing, look: Look) {
  if (view.type === "Drawing") return view.option(look);
  return view.type === "Chart" ? chartOption(view, look) : matrixOption(view, look);
}

/** A chart or a heat map, with hover values, zoom and a download. */
export default function Plot({
  view,
  tools,
}: {
  view: Chart | Matrix | Drawing;
  tools: ReactNode;
}) {
  const host = useRef<HTMLDivElement>(null);
  const [plot, setPlot] = useState<EChartsType>();
  const [zoomed, setZoomed] = useState(false);
  const dark = useComputedColorScheme("light", { getInitialValueInEffect: false }) === "dark";
  const title = translated(view.title);

  useEffect(() => {
    if (!host.current) return;
    const created = init(host.current);
    created.on("datazoom", () => setZoomed(true));
    const resizing = new ResizeObserver(() => created.resize());
    resizing.observe(host.current);
    setPlot(created);
    return () => {
      resizing.disconnect();
      created.dispose();
    };
  }, []);

  useEffect(() => {
    // The page takes on a new theme only after this effect, and its colours are read from there.
    const drawing = requestAnimationFrame(() => {
      const option = optionOf(view, lookOf(dark));
      plot?.setOption({ ...option, ...ZOOM_BY_BOX }, { notMerge: true });
      plot?.dispatchAction({
        type: "takeGlobalCursor",
        key: "dataZoomSelect",
        dataZoomSelectActive: true,
      });
      setZoomed(false);
    });
    return () => cancelAnimationFrame(drawing);
  }, [plot, view, dark]);

  const zoomTo = (start: number, end: number) => {
    plot?.dispatchAction({ type: "dataZoom", start, end });
    setZoomed(start > 0);
  };
  const save = () =>
    plot &&
    saveAs(
      plot.getDataURL({ pixelRatio: 2, backgroundColor: lookOf(dark).surface }),
      `${title}.png`,
    );
  return (
    <Card
      title={title}
      tools={
        <>
          {tools}
          <IconButton
            small
            icon={zoomed ? IconZoomReset : IconZoomIn}
            label={zoomed ? t("Show all") : t("Zoom in, or drag a box over the chart")}
            onClick={() => (zoomed ? zoomTo(0, 100) : zoomTo(25, 75))}
          />
          <IconButton small icon={IconPhotoDown} label={t("Download as PNG")} onClick={save} />
        </>
      }
    >
      <div className={classes.plot} role="img" aria-label={title}>
        <div>
          <div ref={host} style={{ height: "100%" }} />
        </div>
      </div>
    </Card>
  );
}

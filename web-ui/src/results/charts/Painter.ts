import "./library";
import { type EChartsType, init } from "echarts/core";
import type { Picked, Selection } from "../../connection/protocol";
import { type Figure, sizeOf } from "./figure";
import { groupId } from "./legend";
import { tooltipOf } from "./look";
import { STRETCH } from "./parallelFigure";
import type { Manner } from "./plottable";
import { pickBetween, stretchOf } from "./positions";

/** What dragging over a chart does. */
export type Drag = "zoom" | "select" | "nothing";

/** Dragging a box zooms. That is the toolbox's work, though its own buttons stay out of sight. */
const ZOOM_BY_BOX = { toolbox: { top: -100, feature: { dataZoom: { filterMode: "none" } } } };

/** The brush only draws the box while it is dragged. The figure shows what is selected. */
const SELECT_BY_BOX = {
  toolbox: { top: -100 },
  brush: {
    toolbox: ["rect"],
    seriesIndex: [],
    transformable: false,
    brushStyle: { color: "#748ffc2e", borderColor: "#748ffc" },
  },
};

interface Listener {
  zoomed(): void;
  selected(selection: Selection | null): void;
}

/** Draws figures with ECharts, and turns what is done to them into selections. */
export class Painter {
  readonly chart: EChartsType;
  private figure: Figure = { option: {}, layers: [] };
  private picks: Picked[] = [];
  private shown: Record<string, boolean> = {};
  private cursor = -1;

  constructor(
    private readonly host: HTMLElement,
    private readonly listener: Listener,
  ) {
    this.chart = init(host);
    this.chart.on("datazoom", () => listener.zoomed());
    this.chart.on("click", ({ seriesIndex = -1, dataIndex }) =>
      this.choose(seriesIndex, dataIndex),
    );
    this.chart.on("brushend", (event) => this.takeBox(event as { areas: { range: number[][] }[] }));
    this.chart.on("axisareaselected", (event) =>
      this.takeStretch(event as { parallelAxisId?: string; intervals: number[][] }),
    );
    this.chart.on("rendered", () => {
      if (this.figure.parallel) this.restyleStretches();
    });
    this.chart.on("legendselectchanged", (event) => {
      this.shown = (event as { selected: Record<string, boolean> }).selected;
      if (this.picks.length > 0) listener.selected(null);
    });
  }

  /** Starts afresh, with nothing zoomed or hidden. */
  draw(figure: Figure, picks: Picked[], { selecting, zooms }: Manner): void {
    this.figure = figure;
    this.shown = {};
    const axes = figure.option.parallelAxis;
    const option = {
      ...figure.option,
      ...(selecting === "box" && SELECT_BY_BOX),
      ...(zooms && ZOOM_BY_BOX),
      ...(Array.isArray(axes) && {
        parallelAxis: axes.map((axis, id) => ({ ...axis, id: String(id) })),
      }),
    };
    this.chart.setOption(option, { notMerge: true });
    this.showStretches(picks);
  }

  /** The same view with another selection or size. Zoom and legend stay as they are. */
  redraw(figure: Figure, picks: Picked[]): void {
    this.figure = figure;
    this.chart.setOption(figure.option, { replaceMerge: ["series"] });
    this.showStretches(picks);
  }

  /** Tells whether the size has changed. ECharts would lay everything out again even if it has not. */
  fitHost(): boolean {
    const { chart, host } = this;
    const changed =
      host.clientWidth !== chart.getWidth() || host.clientHeight !== chart.getHeight();
    if (changed) chart.resize();
    return changed;
  }

  dragTo(drag: Drag): void {
    const { panels = [] } = this.figure;
    const [across, up] = [panels.some(({ x }) => x?.key), panels.some(({ y }) => y?.key)];
    const brushType = across && up ? "rect" : across ? "lineX" : "lineY";
    const cursor =
      drag === "select"
        ? { key: "brush", brushOption: { brushType, brushMode: "single" } }
        : { key: "dataZoomSelect", dataZoomSelectActive: drag === "zoom" };
    this.chart.dispatchAction({ type: "takeGlobalCursor", ...cursor });
  }

  /** Moves from mark to mark for the keyboard, and shows the tooltip of the one reached. */
  step(by: number): void {
    const marks = this.marks();
    this.cursor = Math.min(marks.length - 1, Math.max(0, this.cursor + by));
    const [seriesIndex = 0, dataIndex = 0] = marks[this.cursor] ?? [];
    const { series, describe } = this.figure.layers[seriesIndex] ?? {};
    if (series?.type === "scatter" && series.large) {
      // Dots that are drawn in one stroke have no element to hang a tooltip on.
      const [x, y] = this.chart.convertToPixel(
        { seriesIndex },
        (series.data as number[][])[dataIndex] ?? [],
      );
      const formatter = () => tooltipOf(describe?.(dataIndex) ?? []);
      this.chart.dispatchAction({ type: "showTip", x, y, tooltip: { formatter } });
      return;
    }
    this.chart.dispatchAction({ type: "downplay" });
    for (const type of ["highlight", "showTip"])
      this.chart.dispatchAction({ type, seriesIndex, dataIndex });
  }

  chooseReached(): void {
    const [layer = -1, item = 0] = this.marks()[this.cursor] ?? [];
    this.choose(layer, item);
  }

  leave(): void {
    for (const type of ["downplay", "hideTip"]) this.chart.dispatchAction({ type });
  }

  private marks(): [layer: number, item: number][] {
    return this.figure.layers.flatMap((layer, index) =>
      layer.describe && this.shown[String(layer.series.name)] !== false
        ? Array.from({ length: sizeOf(layer) }, (_, item): [number, number] => [index, item])
        : [],
    );
  }

  private choose(layer: number, item: number): void {
    const picks = this.figure.layers[layer]?.pick?.(item) ?? [];
    if (picks.length > 0) this.select(picks);
  }

  /** A box belongs to the panel that holds its middle. Along one axis, its range is one pair. */
  private takeBox({
    areas: [area],
  }: {
    areas: { range: number[][] | number[]; brushType?: string }[];
  }): void {
    if (!area) return;
    this.chart.dispatchAction({ type: "brush", areas: [] });
    const ends = area.range.flat();
    const xs = area.brushType === "lineY" ? [] : ends.slice(0, 2);
    const ys = area.brushType === "lineX" ? [] : ends.slice(-2);
    const { panels = [] } = this.figure;
    const middle = [xs, ys].map(([from = 0, to = 0]) => (from + to) / 2);
    const index =
      panels.length > 1
        ? panels.findIndex((_, gridIndex) => this.chart.containPixel({ gridIndex }, middle))
        : 0;
    const panel = panels[index];
    if (!panel) return;
    const places = (finder: { xAxisIndex: number } | { yAxisIndex: number }, pixels: number[]) =>
      pixels.map((pixel) => this.chart.convertFromPixel(finder, pixel));
    this.select([
      ...pickBetween(panel.x, places({ xAxisIndex: index }, xs)),
      ...pickBetween(panel.y, places({ yAxisIndex: index }, ys)),
    ]);
  }

  /** A stretch of one upright axis joins those of the others. Events that we caused name no axis. */
  private takeStretch({
    parallelAxisId,
    intervals,
  }: {
    parallelAxisId?: string;
    intervals: number[][];
  }): void {
    const { parallel = [] } = this.figure;
    const axis = parallel[Number(parallelAxisId)];
    if (!axis) return;
    const stretch = intervals.at(-1);
    this.select([
      ...this.picks.filter(
        ({ key }) => key !== axis.key && parallel.some((other) => other.key === key),
      ),
      ...(stretch ? pickBetween(axis, stretch) : []),
    ]);
  }

  private showStretches(picks: Picked[]): void {
    this.picks = picks;
    for (const [parallelAxisIndex, axis] of (this.figure.parallel ?? []).entries()) {
      const stretch = stretchOf(axis, picks);
      this.chart.dispatchAction({
        type: "axisAreaSelect",
        parallelAxisIndex,
        intervals: stretch ? [stretch] : [],
      });
    }
  }

  /** When ECharts draws a stretch again, it forgets the axis's style and paints it solid grey. */
  private restyleStretches(): void {
    for (const shape of this.chart.getZr().storage.getDisplayList(true))
      if (shape.name === "main" && shape.style.fill !== STRETCH.color)
        shape.setStyle({ fill: STRETCH.color, stroke: STRETCH.borderColor, lineWidth: 1 });
  }

  private select(picks: Picked[]): void {
    const { subject } = this.figure;
    const nothing = picks.length === 0 || picks.some(({ positions }) => positions.length === 0);
    this.listener.selected(
      subject && !nothing ? { subject, picks: [...picks, ...this.shownGroups(picks)] } : null,
    );
  }

  /** Groups that were switched off in the legend are not selected. */
  private shownGroups(picks: Picked[]): Picked[] {
    const { key, categories = [] } = this.figure.color ?? {};
    const positions = [...categories.keys()].filter(
      (group) => this.shown[groupId(group)] !== false,
    );
    const isOpen =
      key && positions.length < categories.length && !picks.some((pick) => pick.key === key);
    return isOpen ? [{ key, positions }] : [];
  }
}

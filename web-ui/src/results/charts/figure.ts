import type { EChartsOption, SeriesOption } from "echarts";
import type { Axis, Picked, Subject } from "../../connection/protocol";
import type { Span } from "../views/arrangement";
import { frame, type Look, tooltipOf } from "./look";

interface Line {
  text: string;
  color?: string;
}

/** A series, and what each of its items says and stands for. */
export interface Layer {
  series: SeriesOption;
  describe?(item: number): Line[];
  pick?(item: number): Picked[];
}

/** The axes of one grid, along which a dragged box selects. */
export interface Panel {
  x: Axis | null;
  y: Axis | null;
}

/** A view as ECharts draws it, with its current selection. It knows nothing of the page. */
export interface Figure {
  option: EChartsOption;
  layers: Layer[];
  subject?: Subject;
  /** The legend's groups. Hidden ones are left out of a selection. */
  color?: Axis | null;
  panels?: Panel[];
  /** Upright axes, each of which is dragged along by itself. */
  parallel?: Axis[];
}

/** What a figure is drawn with. */
export interface Scene {
  look: Look;
  picks: Picked[];
  /** What the upright axis must hold, where charts share their scale. */
  heights?: Span;
}

/** The opacity of marks outside the selection. */
export const FADED = 0.16;

export const GRID = {
  left: 12,
  right: 18,
  top: 12,
  bottom: 8,
  outerBoundsMode: "same",
  outerBoundsContain: "all",
} as const;

export function figureOf(
  look: Look,
  option: EChartsOption,
  parts: Omit<Figure, "option">,
  trigger: "item" | "axis" = "item",
): Figure {
  const base = frame(look);
  const { layers } = parts;
  return {
    ...parts,
    option: {
      ...base,
      ...option,
      useUTC: true,
      series: layers.map(({ series }) => series),
      tooltip: {
        ...base.tooltip,
        trigger,
        formatter: (hovered) => {
          const lines = [hovered]
            .flat()
            .flatMap(
              ({ seriesIndex = 0, dataIndex }) => layers[seriesIndex]?.describe?.(dataIndex) ?? [],
            );
          // Series that share a point all begin with its heading.
          const [heading] = lines;
          return tooltipOf(lines.filter((line) => line === heading || line.text !== heading?.text));
        },
      },
    },
  };
}

/** The number of a layer's items. */
export function sizeOf({ series }: Layer): number {
  return Array.isArray(series.data) ? series.data.length : 0;
}

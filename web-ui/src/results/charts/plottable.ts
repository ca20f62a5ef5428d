import type { Boxes, Chart, Matrix, Parallel, Pie, ScatterMatrix } from "../../connection/protocol";
import { MAX_FULL_LIST } from "./axes";
import { boxesFigure } from "./boxesFigure";
import { chartFigure } from "./chartFigure";
import type { Figure, Scene } from "./figure";
import type { Drawing } from "./look";
import { matrixFigure } from "./matrixFigure";
import { parallelFigure } from "./parallelFigure";
import { pieFigure } from "./pieFigure";
import { scatterMatrixFigure } from "./scatterMatrixFigure";

export type Plottable = Chart | Matrix | Pie | Boxes | ScatterMatrix | Parallel | Drawing;

export function figureFor(view: Plottable, scene: Scene, size: [number, number]): Figure {
  switch (view.type) {
    case "Chart":
      return chartFigure(view, scene, size);
    case "Matrix":
      return matrixFigure(view, scene);
    case "Pie":
      return pieFigure(view, scene);
    case "Boxes":
      return boxesFigure(view, scene);
    case "ScatterMatrix":
      return scatterMatrixFigure(view, scene, size);
    case "Parallel":
      return parallelFigure(view, scene, size);
    case "Drawing":
      return { option: view.option(scene.look), layers: [] };
  }
}

/** What can be done with a view, and what it needs of the page. */
export interface Manner {
  /** How rows are selected in it, if they can be. */
  selecting?: "click" | "box" | "axes";
  zooms: boolean;
  /** Whether it is laid out in pixels, and so is drawn anew at another size. */
  measured?: boolean;
  minHeight?: number;
  wide?: boolean;
}

export function mannerOf(view: Plottable): Manner {
  switch (view.type) {
    case "Chart": {
      const keys = [view.x.key, view.y.key].filter((key) => key !== null);
      const several = keys.some(({ type }) => type !== "Cases");
      const hasLongLegend = (view.color?.categories.length ?? 0) > 3;
      return {
        selecting: several ? "box" : keys.length > 0 ? "click" : undefined,
        zooms: true,
        measured: true,
        minHeight: heightFor(view.y.categories.length, 60) ?? (hasLongLegend ? 310 : undefined),
      };
    }
    case "Matrix":
      return {
        selecting: view.rowKey ? "click" : undefined,
        zooms: true,
        minHeight: heightFor(Math.min(view.rowLabels.length, MAX_FULL_LIST), 110),
        wide: view.columnLabels.length > (view.signed ? 8 : MAX_FULL_LIST),
      };
    case "Pie":
      return { selecting: "click", zooms: false };
    case "Boxes":
      return { selecting: "box", zooms: true };
    case "ScatterMatrix":
      return {
        selecting: "box",
        zooms: false,
        measured: true,
        minHeight: 90 + 96 * view.cloud.axes.length,
      };
    case "Parallel":
      return { selecting: "axes", zooms: false, measured: true };
    case "Drawing":
      return { zooms: true };
  }
}

/** Room for a line of text for each label, where the usual height has too little. */
function heightFor(labels: number, margin: number): number | undefined {
  return labels > 10 && labels <= MAX_FULL_LIST ? margin + 16 * labels : undefined;
}

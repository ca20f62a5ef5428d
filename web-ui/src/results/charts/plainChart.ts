import type { Axis, Chart, Series } from "../../connection/protocol";

const axisOf = (title: string): Axis => ({
  title,
  name: "",
  categories: [],
  logarithmic: false,
  key: null,
});

/** A chart of figures, whose marks stand for no rows. */
export function plainChart(
  title: string,
  across: string,
  up: string,
  series: Omit<Series, "color">[],
): Chart {
  return {
    type: "Chart",
    title,
    x: axisOf(across),
    y: axisOf(up),
    series: series.map((one) => ({ ...one, color: -1 })),
    color: null,
    subject: { output: false, conditions: [] },
    sample: null,
  };
}

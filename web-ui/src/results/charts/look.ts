import type { EChartsOption } from "echarts";

/** The colours of a chart. A canvas cannot use the page's variables, so they are read out. */
export interface Look {
  text: string;
  muted: string;
  line: string;
  surface: string;
  font: string;
  dark: boolean;
}

/** A chart that brings its own options. */
export interface Drawing {
  type: "Drawing";
  title: string;
  option(look: Look): EChartsOption;
}

/** Distinct in both themes, and for the common kinds of colour blindness. */
export const SERIES_COLORS = [
  "#4c6ef5",
  "#f08c00",
  "#12b886",
  "#e64980",
  "#9775fa",
  "#15aabf",
  "#a0783c",
  "#82c91e",
  "#868e96",
  "#fa5252",
];

export function lookOf(dark: boolean): Look {
  const style = getComputedStyle(document.body);
  const variable = (name: string) => style.getPropertyValue(name);
  return {
    text: style.color,
    muted: variable("--muted"),
    line: variable("--line"),
    surface: variable("--surface"),
    font: style.fontFamily,
    dark,
  };
}

/** What all charts share. */
export function frame(look: Look) {
  return {
    animation: false,
    color: SERIES_COLORS,
    textStyle: { fontFamily: look.font, color: look.muted },
    tooltip: {
      appendTo: "body",
      backgroundColor: look.surface,
      borderColor: look.line,
      textStyle: { color: look.text, fontSize: 12 },
      padding: [5, 9],
    },
  };
}

export function axisLook(look: Look, name: string) {
  return {
    name,
    nameLocation: "middle",
    nameGap: 26,
    nameTextStyle: { color: look.muted, fontSize: 12 },
    axisLine: { onZero: false, lineStyle: { color: look.line } },
    axisTick: { show: false },
    axisLabel: {
      color: look.muted,
      fontSize: 11,
      hideOverlap: true,
      width: 110,
      overflow: "truncate",
    },
    splitLine: { lineStyle: { color: look.line } },
  } as const;
}

/** A tooltip made of elements, since ECharts would take a string for HTML. */
export function tooltipOf(lines: { text: string; color?: unknown }[]): HTMLElement {
  const box = document.createElement("div");
  box.setAttribute("role", "tooltip");
  box.style.maxWidth = "420px";
  for (const { text, color } of lines) {
    const line = box.appendChild(document.createElement("div"));
    line.className = "truncate";
    if (typeof color === "string") {
      const dot = line.appendChild(document.createElement("span"));
      dot.textContent = "● ";
      dot.style.color = color;
    }
    line.append(text);
  }
  return box;
}

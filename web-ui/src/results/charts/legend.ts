import type { EChartsOption, TitleComponentOption } from "echarts";
import { color as colors, format } from "echarts/core";
import type { Axis, Sample } from "../../connection/protocol";
import { t } from "../../language/translate";
import { type Look, SERIES_COLORS } from "./look";
import { axisName, hasEmpty, labelsOf } from "./positions";

/** An entry of a legend. Series share it by its id, since the user's labels may repeat. */
export interface Entry {
  id: string;
  label: string;
  color: string;
}

/** From low ranges to high ones. Both ends show on white and on black. */
const SHADES = ["#7048c8", "#3b7dd8", "#1aa39a", "#6fbf3f", "#f0b400"];
const OTHER = "#868e96";
const EMPTY = "#b9bfc7";
/** Grey is kept for the other values and the gaps. */
const GROUP_COLORS = SERIES_COLORS.map((color) => (color === OTHER ? "#e0c200" : color));

const MAX_NAME_WIDTH = 130;
export const LEGEND_HEIGHT = 30;

export const groupId = (position: number) => `group ${position}`;

export function colorAt(index: number): string {
  return GROUP_COLORS[index % GROUP_COLORS.length] ?? OTHER;
}

/** An entry for each position of a colour axis. */
export function groupsOf(axis: Axis | null): Entry[] {
  if (!axis) return [];
  const { key } = axis;
  const labels = labelsOf(axis);
  const colorOf = (position: number) => {
    if (hasEmpty(key) && position === labels.length - 1) return EMPTY;
    if (key?.type === "Categories" && position === key.values.length) return OTHER;
    if (key?.type === "Bins")
      return colors.lerp(position / Math.max(1, key.edges.length - 2), SHADES);
    return colorAt(position);
  };
  return labels.map((label, position) => ({
    id: groupId(position),
    label,
    color: colorOf(position),
  }));
}

/** The legend, headed by the name of its column, and the note that rows were sampled. */
export function captions(
  entries: Entry[],
  axis: Axis | null,
  sample: Sample | null,
  look: Look,
): EChartsOption {
  const name = axis ? axisName(axis) : "";
  const nameWidth = Math.min(
    MAX_NAME_WIDTH,
    format.getTextRect(name, `600 12px ${look.font}`).width,
  );
  const textStyle = { color: look.muted, fontSize: 12 };
  const title: TitleComponentOption[] = [
    {
      text: name,
      left: 7,
      top: 0,
      textStyle: { ...textStyle, fontWeight: 600, width: MAX_NAME_WIDTH, overflow: "truncate" },
    },
    {
      text: sample ? t("Sample: {drawn} of {rows} rows", { ...sample }) : "",
      right: 6,
      bottom: 0,
      textStyle: { ...textStyle, fontSize: 11, fontWeight: 400 },
    },
  ];
  return {
    title,
    legend: {
      show: axis !== null || entries.length > 1,
      type: "scroll",
      top: 0,
      ...(name && { left: nameWidth + 20, right: 8 }),
      itemWidth: 14,
      itemHeight: 8,
      icon: "roundRect",
      textStyle,
      inactiveColor: look.dark ? "#474c59" : "#c9ced8",
      pageIconSize: 10,
      pageIconColor: look.muted,
      pageTextStyle: textStyle,
      data: entries.map(({ id, color }) => ({
        name: id,
        itemStyle: { color, opacity: 1, borderWidth: 0 },
      })),
      formatter: (id) =>
        format.truncateText(
          entries.find((entry) => entry.id === id)?.label ?? "",
          170,
          `12px ${look.font}`,
          "…",
        ),
    },
  };
}

/** The room below a chart, which the note of a sample needs. */
export const footOf = (sample: Sample | null) => (sample ? 22 : 8);

import type { EChartsOption, LegendComponentOption, TitleComponentOption } from "echarts";
import { color as colors, format } from "echarts/core";
import type { Axis, Sample } from "../../connection/protocol";
import { t } from "../../language/translate";
import { type Look, SERIES_COLORS } from "./look";
import { axisName, hasEmpty, isOthers, labelsOf } from "./positions";

/** An entry of a legend. Series share it by its id, since the user's labels may repeat. */
export interface Entry {
  id: string;
  label: string;
  color: string;
  dashed?: boolean;
}

/** From low ranges to high ones. Both ends show on white and on black. */
const SHADES = ["#7048c8", "#3b7dd8", "#1aa39a", "#6fbf3f", "#f0b400"];
const OTHER = "#868e96";
const EMPTY = "#b9bfc7";
/** Grey is kept for the other values and the gaps. */
const GROUP_COLORS = SERIES_COLORS.map((color) => (color === OTHER ? "#e0c200" : color));

const MAX_NAME_WIDTH = 130;
const MAX_LABEL_WIDTH = 170;
const SWATCH_WIDTH = 14;
const GAP = 8;
/** What ECharts leaves between a swatch and its label. */
const LABEL_GAP = 5;
const LINE_HEIGHT = 20;
/** A longer legend is turned page by page, on one line. */
const MAX_LINES = 3;
const DASHES = "path://M0 0h4v1H0zM5.5 0h4v1h-4zM11 0h4v1h-4z";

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
    if (isOthers(key, position)) return OTHER;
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

/** What stands around a chart, and the height that its legend takes, which may be 0. */
interface Captions {
  option: EChartsOption;
  height: number;
}

/** The legend, headed by the name of its column, and the note that rows were sampled. */
export function captions(
  entries: Entry[],
  axis: Axis | null,
  sample: Sample | null,
  look: Look,
  width: number,
): Captions {
  const font = `12px ${look.font}`;
  const name = axis ? axisName(axis) : "";
  const left = name
    ? Math.min(MAX_NAME_WIDTH, format.getTextRect(name, `600 ${font}`).width) + 20
    : 8;
  const labels = new Map(
    entries.map(({ id, label }) => [id, format.truncateText(label, MAX_LABEL_WIDTH, font, "…")]),
  );
  const widths = [...labels.values()].map(
    (label) => SWATCH_WIDTH + LABEL_GAP + format.getTextRect(label, font).width,
  );
  const room = width - left - 14;
  const lines = linesFor(widths, room);
  const paged = lines > MAX_LINES;
  const show = axis !== null || entries.length > 1;
  const textStyle = { color: look.muted, fontSize: 12 };
  const title: TitleComponentOption[] = [
    {
      text: name,
      left: 7,
      top: 1,
      textStyle: { ...textStyle, fontWeight: 600, width: MAX_NAME_WIDTH, overflow: "truncate" },
    },
    {
      text: sample ? t("Sample: {drawn} of {rows} rows", { ...sample }) : "",
      right: 6,
      bottom: 0,
      textStyle: { ...textStyle, fontSize: 11, fontWeight: 400 },
    },
  ];
  const legend: LegendComponentOption = {
    show,
    type: paged ? "scroll" : "plain",
    top: 0,
    left: name || lines > 1 ? left : "center",
    width: room,
    itemWidth: SWATCH_WIDTH,
    itemHeight: 8,
    itemGap: GAP,
    icon: "roundRect",
    textStyle,
    inactiveColor: look.dark ? "#474c59" : "#c9ced8",
    pageIconSize: 10,
    pageIconColor: look.muted,
    pageTextStyle: textStyle,
    data: entries.map(({ id, color, dashed }) => ({
      name: id,
      ...(dashed && { icon: DASHES }),
      itemStyle: { color, opacity: 1, borderWidth: 0 },
    })),
    formatter: (id) => labels.get(id) ?? "",
  };
  return { option: { title, legend }, height: show ? 10 + LINE_HEIGHT * (paged ? 1 : lines) : 0 };
}

function linesFor(widths: number[], room: number): number {
  let [lines, used] = [1, 0];
  for (const width of widths) {
    if (used > 0 && used + width > room) [lines, used] = [lines + 1, 0];
    used += width + GAP;
  }
  return lines;
}

/** The room below a chart, which the note of a sample needs. */
export const footOf = (sample: Sample | null) => (sample ? 22 : 8);

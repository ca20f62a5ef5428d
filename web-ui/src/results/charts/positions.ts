import type { Axis, Bins, Key, Picked } from "../../connection/protocol";
import { figure } from "../../language/format";
import { t, translated } from "../../language/translate";

export type Position = number | null | undefined;

const DAY = 86_400_000;

/** How far to either side of its position a category's marks reach. */
export const CATEGORY_REACH = 0.3;

export function axisName({ title, name }: Axis): string {
  return title && name ? `${name} · ${translated(title)}` : name || translated(title);
}

/** The user's values as they are, and our words for the other values and the gaps translated. */
export function labelsOf({ categories, key }: Axis): string[] {
  const labels = [...categories];
  if (key?.type === "Categories" && key.others === "together")
    labels[key.values.length] = t("(other)");
  if (hasEmpty(key) && labels.length > 0) labels[labels.length - 1] = t("(empty)");
  return labels;
}

/** Whether a position stands for all the values that have none of their own. */
export function isOthers(key: Key | null, position: number): boolean {
  return key?.type === "Categories" && key.others === "together" && position === key.values.length;
}

export function hasEmpty(key: Key | null): boolean {
  return (key?.type === "Categories" || key?.type === "Bins") && key.empty;
}

/** The ranges along a numeric axis, if it has some. */
export function binsOf({ key, categories }: Axis): Bins | undefined {
  return key?.type === "Bins" && categories.length === 0 ? key : undefined;
}

function typeOf({ key, categories }: Axis) {
  return categories.length === 0 && key && "columnType" in key ? key.columnType : undefined;
}

export function isTime(axis: Axis): boolean {
  return typeOf(axis) === "date" || typeOf(axis) === "timestamp";
}

export const isWhole = (axis: Axis) => typeOf(axis) === "integer";

/** Dates come as days and timestamps as microseconds, but both are drawn in milliseconds. */
export function plotted(axis: Axis, position: Position): number {
  const type = typeOf(axis);
  const known = position ?? Number.NaN;
  return type === "date" ? known * DAY : type === "timestamp" ? known / 1000 : known;
}

function positionOf(axis: Axis, place: number): number {
  const type = typeOf(axis);
  return type === "date" ? place / DAY : type === "timestamp" ? place * 1000 : place;
}

/** A position in words. */
export function reading(axis: Axis, position: Position): string {
  if (position === null || position === undefined) return "–";
  if (axis.categories.length > 0) return labelsOf(axis)[position] ?? "";
  if (isTime(axis)) {
    const moment = new Date(plotted(axis, position)).toJSON() ?? "";
    return moment.replace(/(T00:00:00)?\.000Z$|Z$/, "").replace("T", " ");
  }
  // A column's own values keep their digits, and a year gets no comma.
  return axis.key ? String(Number(position.toPrecision(12))) : figure(position);
}

/** A range in words. Those of whole numbers and dates name their first and last value. */
export function rangeReading(axis: Axis, bins: Bins, range: number): string {
  const whole = bins.columnType === "integer" || bins.columnType === "date";
  const edge = (index: number, shift = 0) => {
    const at = bins.edges[index] ?? 0;
    return reading(axis, whole ? Math.ceil(at) + shift : at);
  };
  if (range === 0 && bins.openBelow) return `< ${edge(1)}`;
  if (range === bins.edges.length - 2 && bins.openAbove) return `≥ ${edge(range)}`;
  const [first, last] = [edge(range), edge(range + 1, -1)];
  return first === last ? first : `${first} – ${last}`;
}

function rangeAt({ edges }: Bins, position: Position): number {
  return edges.findLastIndex((edge) => (edge ?? 0) <= (position ?? Number.NaN));
}

/** "Name: value", or the value alone along an axis that has no name. */
export function named(axis: Axis, text: string): { text: string } {
  const name = axisName(axis);
  return { text: name ? `${name}: ${text}` : text };
}

export function readingLine(axis: Axis, position: Position): { text: string } {
  const bins = binsOf(axis);
  return named(
    axis,
    bins ? rangeReading(axis, bins, rangeAt(bins, position)) : reading(axis, position),
  );
}

/** The pick of one position, if the axis has a key. */
export function pickAt(axis: Axis | null, position: Position): Picked[] {
  if (!axis?.key || position === null || position === undefined) return [];
  const bins = binsOf(axis);
  return [{ key: axis.key, positions: [bins ? rangeAt(bins, position) : position] }];
}

/** The pick of all that lies between two places on a drawn axis. It may hold no position. */
export function pickBetween(axis: Axis | null, ends: number[]): Picked[] {
  if (!axis?.key) return [];
  const [from, to] = [positionOf(axis, Math.min(...ends)), positionOf(axis, Math.max(...ends))];
  if (axis.key.type === "Scale") return [{ key: axis.key, positions: [from, to] }];
  const edges = binsOf(axis)?.edges;
  const spans = edges
    ? edges.slice(1).map((end, range) => [edges[range] ?? 0, end ?? 0])
    : axis.categories.map((_, at) => [at - CATEGORY_REACH, at + CATEGORY_REACH]);
  const positions = spans.flatMap(([start = 0, end = 0], at) =>
    start <= to && end > from ? [at] : [],
  );
  return [{ key: axis.key, positions }];
}

/** Where the pick along an axis starts and ends as it is drawn, if there is one. */
export function stretchOf(axis: Axis | null, picks: Picked[]): [number, number] | undefined {
  const positions = pickedAlong(axis, picks)?.map((position) => position ?? 0);
  if (!axis || !positions) return undefined;
  const [first, last] = [Math.min(...positions), Math.max(...positions)];
  const edges = binsOf(axis)?.edges;
  if (edges) return [plotted(axis, edges[first]), plotted(axis, edges[last + 1])];
  if (axis.categories.length > 0) return [first - 0.45, last + 0.45];
  return [plotted(axis, first), plotted(axis, last)];
}

function pickedAlong(axis: Axis | null, picks: Picked[]) {
  return picks.find(({ key }) => key === axis?.key)?.positions;
}

/** Tells whether a position passes the pick along its axis. Without such a pick, all do. */
export function within(axis: Axis | null, picks: Picked[]): (position: Position) => boolean {
  const positions = pickedAlong(axis, picks);
  if (!axis || !positions) return () => true;
  if (axis.key?.type === "Scale") {
    const [from, to] = [positions[0] ?? 0, positions.at(-1) ?? 0];
    return (position) => typeof position === "number" && position >= from && position <= to;
  }
  const bins = binsOf(axis);
  return (position) => positions.includes(bins ? rangeAt(bins, position) : (position ?? -1));
}

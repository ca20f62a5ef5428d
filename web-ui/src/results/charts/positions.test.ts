import { afterEach, expect, test } from "vitest";
import type { Axis, Bins, Key } from "../../connection/protocol";
import { language } from "../../language/translate";
import { labelsOf, pickAt, pickBetween, rangeReading, reading, within } from "./positions";

const axisOf = (key: Key, categories: string[] = []): Axis => ({
  title: "",
  name: "x",
  categories,
  logarithmic: false,
  key,
});

const bins: Bins = {
  type: "Bins",
  column: "x",
  columnType: "integer",
  edges: [0, 10, 20, 30],
  openBelow: false,
  openAbove: true,
  empty: false,
};

const pets = axisOf(
  { type: "Categories", column: "x", values: ["(empty)"], others: "together", empty: true },
  ["(empty)", "(other)", "(empty)"],
);

afterEach(() => language.setState("en"));

test("a drag takes every range that it touches, in either direction", () => {
  expect(pickBetween(axisOf(bins), [19, 4])[0]?.positions).toEqual([0, 1]);
  expect(pickBetween(axisOf(bins), [40, 50])[0]?.positions).toEqual([]);
  expect(pickAt(axisOf(bins), 10)[0]?.positions).toEqual([1]);
});

test("a drag takes the categories whose marks it touches", () => {
  expect(pickBetween(pets, [0.4, 1.8])[0]?.positions).toEqual([1, 2]);
});

test("dates are drawn in milliseconds and picked in days", () => {
  const days = axisOf({ type: "Scale", column: "x", columnType: "date" });
  const picks = pickBetween(days, [Date.UTC(1970, 0, 3), Date.UTC(1970, 0, 11)]);
  expect(picks[0]?.positions).toEqual([2, 10]);
  expect([1, 2, 10, null].map(within(days, picks))).toEqual([false, true, true, false]);
  expect(reading(days, 31)).toBe("1970-02-01");
  expect(reading(axisOf({ type: "Scale", column: "x", columnType: "timestamp" }), 90e6)).toBe(
    "1970-01-01 00:01:30",
  );
});

test("a range of integers names its last one, and an open range none", () => {
  expect([1, 2].map((range) => rangeReading(axisOf(bins), bins, range))).toEqual([
    "10 – 19",
    "≥ 20",
  ]);
});

test("our own labels are translated, and a value that looks like one is not", () => {
  language.setState("zh");
  expect(labelsOf(pets)).toEqual(["(empty)", "（其他）", "（空）"]);
});

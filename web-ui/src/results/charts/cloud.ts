import type { Cloud, Picked, Swarm } from "../../connection/protocol";
import { t } from "../../language/translate";
import { colorAt, type Entry, groupsOf } from "./legend";
import { within } from "./positions";

export interface Group extends Swarm {
  entry: Entry;
  rows: number;
  isSelected(row: number): boolean;
}

/** The rows of each colour. A row is selected if it passes the picks along all axes. */
export function groupsIn({ axes, color, swarms }: Cloud, picks: Picked[]): Group[] {
  const entries = groupsOf(color);
  const tests = axes.map((axis) => within(axis, picks));
  return swarms.map(({ positions }, index) => ({
    positions,
    entry: entries[index] ?? { id: "all", label: t("Rows"), color: colorAt(0) },
    rows: positions[0]?.length ?? 0,
    isSelected: (row) => tests.every((test, axis) => test(positions[axis]?.[row])),
  }));
}

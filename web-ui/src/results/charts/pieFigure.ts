import type { Pie } from "../../connection/protocol";
import { figure } from "../../language/format";
import { FADED, type Figure, figureOf, type Layer, type Scene } from "./figure";
import { groupsOf } from "./legend";
import { axisName, named, pickAt, readingLine, within } from "./positions";

export function pieFigure(
  { slices, measure, sizes, subject }: Pie,
  { look, picks }: Scene,
): Figure {
  const entries = groupsOf(slices);
  const total = sizes.reduce<number>((sum, size) => sum + (size ?? 0), 0);
  const share = (slice: number) => `${((100 * (sizes[slice] ?? 0)) / (total || 1)).toFixed(1)}%`;
  const isSelected = within(slices, picks);
  const layer: Layer = {
    series: {
      type: "pie",
      radius: ["46%", "76%"],
      stillShowZeroSum: false,
      itemStyle: { borderColor: look.surface, borderWidth: 2, borderRadius: 4 },
      label: {
        color: look.text,
        fontSize: 12,
        opacity: 1,
        formatter: ({ dataIndex }) => `${share(dataIndex)}  ${entries[dataIndex]?.label}`,
      },
      labelLine: { length: 8, length2: 10 },
      data: entries.map(({ id, color }, slice) => ({
        name: id,
        value: sizes[slice] ?? 0,
        itemStyle: { color, opacity: isSelected(slice) ? 1 : FADED },
      })),
    },
    describe: (slice) => [
      readingLine(slices, slice),
      {
        ...named(measure, `${figure(sizes[slice])} (${share(slice)})`),
        color: entries[slice]?.color,
      },
    ],
    pick: (slice) => pickAt(slices, slice),
  };
  const middle = { color: look.muted, fontSize: 12, width: 92, overflow: "truncate" } as const;
  return figureOf(
    look,
    {
      title: {
        text: axisName(slices),
        subtext: axisName(measure),
        left: "center",
        top: "center",
        itemGap: 10,
        textStyle: { ...middle, color: look.text, fontWeight: 600 },
        subtextStyle: middle,
      },
    },
    { layers: [layer], subject },
  );
}

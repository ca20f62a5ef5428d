import {
  IconAbc,
  IconCalendar,
  IconClock,
  IconDecimal,
  IconHash,
  IconToggleLeft,
} from "@tabler/icons-react";
import type { ColumnType } from "../connection/protocol";
import { typeName } from "../language/terms";

const ICONS = {
  integer: IconHash,
  number: IconDecimal,
  text: IconAbc,
  boolean: IconToggleLeft,
  date: IconCalendar,
  timestamp: IconClock,
};

export function TypeIcon({ type }: { type: ColumnType }) {
  const Glyph = ICONS[type];
  return (
    <Glyph
      size={15}
      stroke={1.8}
      color="var(--faint)"
      style={{ flex: "none" }}
      title={typeName(type)}
      aria-hidden
    />
  );
}

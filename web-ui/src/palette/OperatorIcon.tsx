import type { CSSProperties } from "react";
import type { Category } from "../connection/protocol";
import classes from "./OperatorIcon.module.css";

const LOOKS: Record<Category, { color: string; icon: string }> = {
  read: { color: "teal", icon: "file-import" },
  rows: { color: "blue", icon: "layout-rows" },
  columns: { color: "cyan", icon: "layout-columns" },
  prepare: { color: "orange", icon: "adjustments" },
  learn: { color: "violet", icon: "brain" },
  evaluate: { color: "pink", icon: "report-analytics" },
  explore: { color: "lime", icon: "chart-histogram" },
  write: { color: "indigo", icon: "file-export" },
};
const UNKNOWN = { color: "gray", icon: "question-mark" };

const lookOf = (category: Category | undefined) => (category ? LOOKS[category] : UNKNOWN);

export const colorOf = (category: Category | undefined) =>
  `var(--mantine-color-${lookOf(category).color}-6)`;

interface Props {
  /** A category alone has an icon too. */
  operator?: { category: Category; icon?: string };
  size?: number;
}

export function OperatorIcon({ operator, size = 28 }: Props) {
  const icon = encodeURIComponent(operator?.icon || lookOf(operator?.category).icon);
  const style = {
    width: size,
    height: size,
    "--hue": colorOf(operator?.category),
    "--glyph": `url("/${import.meta.env.ICON_FOLDER}/${icon}.svg")`,
  };
  return <span className={classes.tile} style={style as CSSProperties} />;
}

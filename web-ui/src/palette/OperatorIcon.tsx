import type { CSSProperties } from "react";
import type { Category, OperatorInfo } from "../connection/protocol";
import classes from "./OperatorIcon.module.css";

const LOOKS: Record<Category, { color: string; icon: string }> = {
  read: { color: "teal", icon: "file-import" },
  rows: { color: "blue", icon: "layout-rows" },
  columns: { color: "cyan", icon: "layout-columns" },
  prepare: { color: "orange", icon: "adjustments" },
  learn: { color: "violet", icon: "brain" },
  evaluate: { color: "pink", icon: "report-analytics" },
  explore: { color: "lime", icon: "chart-histogram" },
  write: { color: "green", icon: "file-export" },
};
const UNKNOWN = { color: "gray", icon: "question-mark" };

const lookOf = (operator: OperatorInfo | undefined) =>
  operator ? LOOKS[operator.category] : UNKNOWN;

export const colorOf = (operator: OperatorInfo | undefined) =>
  `var(--mantine-color-${lookOf(operator).color}-6)`;

export function OperatorIcon({ operator, size = 28 }: { operator?: OperatorInfo; size?: number }) {
  const icon = encodeURIComponent(operator?.icon || lookOf(operator).icon);
  const style = {
    width: size,
    height: size,
    "--hue": colorOf(operator),
    "--glyph": `url("/${import.meta.env.ICON_FOLDER}/${icon}.svg")`,
  };
  return <span className={classes.tile} style={style as CSSProperties} />;
}

import prepare from "@tabler/icons/outline/adjustments.svg";
import learn from "@tabler/icons/outline/brain.svg";
import explore from "@tabler/icons/outline/chart-histogram.svg";
import components from "@tabler/icons/outline/components.svg";
import write from "@tabler/icons/outline/file-export.svg";
import read from "@tabler/icons/outline/file-import.svg";
import columns from "@tabler/icons/outline/layout-columns.svg";
import rows from "@tabler/icons/outline/layout-rows.svg";
import unknown from "@tabler/icons/outline/question-mark.svg";
import evaluate from "@tabler/icons/outline/report-analytics.svg";
import { type CSSProperties, useState } from "react";
import type { Category } from "../connection/protocol";
import classes from "./OperatorIcon.module.css";

const LOOKS: Record<Category, { color: string; icon: string }> = {
  read: { color: "teal", icon: read },
  rows: { color: "blue", icon: rows },
  columns: { color: "cyan", icon: columns },
  prepare: { color: "orange", icon: prepare },
  learn: { color: "violet", icon: learn },
  evaluate: { color: "pink", icon: evaluate },
  explore: { color: "lime", icon: explore },
  write: { color: "indigo", icon: write },
  components: { color: "grape", icon: components },
};
const UNKNOWN = { color: "gray", icon: unknown };

const lookOf = (category: Category | undefined) => (category ? LOOKS[category] : UNKNOWN);

export const colorOf = (category: Category | undefined) =>
  `var(--mantine-color-${lookOf(category).color}-6)`;

/** An icon is the name of one of Tabler's, or an address that holds the drawing. */
const addressOf = (icon: string) =>
  icon.startsWith("data:")
    ? icon
    : `/${import.meta.env.ICON_FOLDER}/${encodeURIComponent(icon)}.svg`;

interface Props {
  /** A category alone has an icon too, which also stands in for one that does not exist. */
  operator?: { category: Category; icon?: string };
  size?: number;
}

export function OperatorIcon({ operator, size = 28 }: Props) {
  const [absent, setAbsent] = useState<string>();
  const icon = operator?.icon;
  const own = icon && icon !== absent ? addressOf(icon) : undefined;
  const style = {
    width: size,
    height: size,
    "--hue": colorOf(operator?.category),
    "--glyph": `url("${own ?? lookOf(operator?.category).icon}")`,
  };
  return (
    <span className={classes.tile} style={style as CSSProperties}>
      {own && (
        <img loading="lazy" width={0} height={0} alt="" src={own} onError={() => setAbsent(icon)} />
      )}
    </span>
  );
}

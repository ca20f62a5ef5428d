import {
  IconAlertCircleFilled,
  IconArrowsRight,
  IconCircleCheckFilled,
  IconCircleDashed,
} from "@tabler/icons-react";
import { t } from "../language/translate";
import type { Standing } from "./ReportedFlow";
import classes from "./ReportPage.module.css";

/** How a node or the flow ended, in an icon and a word, or in the icon and the given text. */
export function StandingMark({ standing, text }: { standing: Standing; text?: string }) {
  const { Glyph, word } = {
    done: { Glyph: IconCircleCheckFilled, word: t("Done") },
    failed: { Glyph: IconAlertCircleFilled, word: t("Failed") },
    "not-run": { Glyph: IconCircleDashed, word: t("Not run to the end") },
    bypassed: { Glyph: IconArrowsRight, word: t("Bypassed") },
  }[standing];
  return (
    <span className={classes.mark} data-standing={standing}>
      <Glyph size="1.15em" aria-hidden />
      <span className="truncate">{text || word}</span>
    </span>
  );
}

import { Button } from "@mantine/core";
import { IconAlertCircle, IconAlertTriangle, IconInfoCircle, IconWand } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { translated } from "../language/translate";
import classes from "./Message.module.css";

const ICONS = { notice: IconInfoCircle, problem: IconAlertTriangle, failure: IconAlertCircle };

interface Props {
  tone: keyof typeof ICONS;
  children: ReactNode;
  remedy?: { label: string; apply(): void };
}

/** A notice or a problem, with the one click that deals with it. */
export function Message({ tone, children, remedy }: Props) {
  const Glyph = ICONS[tone];
  return (
    <div className={classes.message} data-tone={tone} role={tone === "notice" ? "note" : "alert"}>
      <Glyph size={16} className={classes.icon} aria-hidden />
      <div className={classes.body}>
        <span>{children}</span>
        {remedy && (
          <Button
            variant="default"
            size="compact-xs"
            className={classes.remedy}
            leftSection={<IconWand size={13} />}
            onClick={remedy.apply}
          >
            {translated(remedy.label)}
          </Button>
        )}
      </div>
    </div>
  );
}

import { IconChevronRight } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import classes from "./Inspector.module.css";

interface Props {
  title: string;
  /** Opens it whenever this becomes true, as when a problem lies inside. */
  reveal?: boolean;
  children: ReactNode;
}

export function Fold({ title, reveal = false, children }: Props) {
  const [open, setOpen] = useState(reveal);
  const [revealed, setRevealed] = useState(reveal);
  if (reveal !== revealed) {
    setRevealed(reveal);
    if (reveal) setOpen(true);
  }
  return (
    <details
      className={classes.fold}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary className="caption">
        <IconChevronRight size={13} /> {title}
      </summary>
      {open && <div className={classes.fields}>{children}</div>}
    </details>
  );
}

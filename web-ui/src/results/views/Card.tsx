import type { ReactNode } from "react";
import classes from "./Report.module.css";

interface Props {
  title: string;
  tools?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

export function Card({ title, tools, wide, children }: Props) {
  return (
    <figure className={classes.card} data-wide={wide || undefined} aria-label={title}>
      <figcaption>
        <h3 className="truncate" title={title}>
          {title}
        </h3>
        {tools}
      </figcaption>
      {children}
    </figure>
  );
}

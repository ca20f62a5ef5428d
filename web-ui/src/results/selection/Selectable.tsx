import { type ReactNode, useMemo, useState } from "react";
import { type Pointed, SelectionContext } from "./context";
import { SelectedRows } from "./SelectedRows";
import classes from "./Selection.module.css";

interface Props {
  node: string;
  identity: string;
  children: ReactNode;
}

/** A node's views and, beside them, the rows that are selected in one. */
export function Selectable({ node, identity, children }: Props) {
  const [current, select] = useState<Pointed | null>(null);
  const shared = useMemo(() => ({ current, select }), [current]);
  return (
    <div className={classes.selectable}>
      <SelectionContext value={shared}>{children}</SelectionContext>
      {current && (
        <SelectedRows
          node={node}
          identity={identity}
          selection={current.selection}
          onClose={() => select(null)}
        />
      )}
    </div>
  );
}

import { createContext } from "react";
import type { Selection } from "../../connection/protocol";

/** A selection, and the view that it was made in. */
export interface Pointed {
  view: object;
  selection: Selection;
}

/** Charts that are drawn outside it, with no server to ask for rows, offer no selecting. */
export const SelectionContext = createContext<{
  current: Pointed | null;
  select(pointed: Pointed | null): void;
} | null>(null);

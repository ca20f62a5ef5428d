import { create } from "zustand";

export type Scope = "flow" | "all";

/** Whose runs the history shows, or null while it is closed. */
export const useScope = create<Scope | null>(() => null);

export const showHistory = (scope: Scope = "flow") => useScope.setState(scope, true);
export const closeHistory = () => useScope.setState(null, true);

import { skipToken, useQuery } from "@tanstack/react-query";
import { createContext, useContext } from "react";
import type {
  ColumnChoice,
  Columns,
  Form,
  Json,
  Profile,
  SettingType,
} from "../connection/protocol";
import { server } from "../connection/server";
import { useFlow, useGraph, useStatus } from "../editor/context";

/** What every editor of a value is given. */
export interface ValueProps<T extends SettingType = SettingType> {
  type: T;
  /** Its name for screen readers. */
  label: string;
  /** Null while the user leaves it open. */
  value: Json;
  /** What it takes while it is open. */
  open: Json;
  invalid?: boolean;
  optional?: boolean;
  onChange(value: Json): void;
}

/** The node whose form this is, and what the server's plan knows of it. */
export const FormContext = createContext<{ node: string; form: Form | undefined }>({
  node: "",
  form: undefined,
});

const UNKNOWN: Columns = { known: [], exact: false };

/** The columns that a setting may name, which are those of the first table input unless it says otherwise. */
export function useColumns(choice?: ColumnChoice): Columns {
  const { node, form } = useContext(FormContext);
  const { inputs, outputs } = useGraph().ports(node);
  const port = choice?.port ?? (inputs.find(({ type }) => type === "table") ?? outputs[0])?.name;
  const { known, exact } = form?.columns[port ?? ""] ?? UNKNOWN;
  const types = choice?.types ?? [];
  return {
    known: types.length === 0 ? known : known.filter(({ type }) => types.includes(type)),
    exact,
  };
}

/** How the values of an input column are spread, once the node above has run. */
export function useInputProfile(column: Json | undefined): Profile | undefined {
  const { node } = useContext(FormContext);
  const file = useFlow((state) => state.file);
  const source = useGraph().mainWire(node, "table")?.from;
  const status = useStatus(source?.node ?? "");
  const first = useColumns().known.findIndex(({ name }) => name === column);
  const { data } = useQuery({
    queryKey: ["input-profile", file, source, status?.result?.identity, first],
    queryFn:
      source && status?.state === "done" && first >= 0
        ? () => server.ask({ type: "ProfileColumns", ...source, columns: { first, count: 1 } })
        : skipToken,
    staleTime: Infinity,
  });
  return data?.columns.find((profile) => profile.column === column);
}

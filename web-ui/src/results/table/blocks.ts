import { useQueries } from "@tanstack/react-query";
import type { AnswerTo } from "../../connection/Connection";
import type { Condition, Order, Profile, TableInfo, TableQuery } from "../../connection/protocol";
import { server } from "../../connection/server";
import { useFlow } from "../../editor/context";

/** The table on a port of one result. */
export interface TableSource {
  node: string;
  port: string;
  identity: string;
  info: TableInfo;
  /** Where only some of its rows are meant, what they pass. */
  among?: Condition[];
}

function askAmong<Q extends TableQuery>(conditions: Condition[] | undefined, query: Q) {
  return server.ask(conditions ? { type: "Among", conditions, query } : query) as Promise<
    AnswerTo<Q>
  >;
}

/** The first and the last of some rows or columns. */
export type Range = [first: number, last: number];

const BLOCK_ROWS = 100;
const BLOCK_COLUMNS = 20;
const PROFILE_COLUMNS = 4;

/** Where each block starts that a range touches. */
function starts([first, last]: Range, size: number): number[] {
  const from = Math.floor(first / size);
  return Array.from(
    { length: Math.max(0, Math.floor(last / size) - from + 1) },
    (_, index) => (from + index) * size,
  );
}

/** Fetches the cells in sight, in blocks. Cells and row numbers are undefined until they arrive. */
export function useCells(
  { node, port, identity, among }: TableSource,
  rows: Range,
  columns: Range,
  order: Order | null,
) {
  const file = useFlow((state) => state.file);
  const corners = starts(rows, BLOCK_ROWS).flatMap((row) =>
    starts(columns, BLOCK_COLUMNS).map((column) => ({ row, column })),
  );
  const blocks = useQueries({
    queries: corners.map(({ row, column }) => ({
      queryKey: ["page", file, node, port, identity, among, order, row, column],
      queryFn: () =>
        askAmong(among, {
          type: "ReadPage",
          node,
          port,
          order,
          rows: { first: row, count: BLOCK_ROWS },
          columns: { first: column, count: BLOCK_COLUMNS },
        }),
      staleTime: Infinity,
    })),
  });
  const blockAt = (row: number, column: number) =>
    blocks[
      corners.findIndex(
        (corner) =>
          corner.row === row - (row % BLOCK_ROWS) &&
          corner.column === column - (column % BLOCK_COLUMNS),
      )
    ]?.data;
  return {
    error: blocks.find((block) => block.error)?.error,
    cell: (row: number, column: number) =>
      blockAt(row, column)?.cells[row % BLOCK_ROWS]?.[column % BLOCK_COLUMNS],
    rowNumber: (row: number) => blockAt(row, columns[0])?.rowNumbers[row % BLOCK_ROWS],
  };
}

export function useProfiles(
  { node, port, identity, among }: TableSource,
  columns: Range,
): Map<string, Profile> {
  const file = useFlow((state) => state.file);
  const blocks = useQueries({
    queries: starts(columns, PROFILE_COLUMNS).map((first) => ({
      queryKey: ["profiles", file, node, port, identity, among, first],
      queryFn: () =>
        askAmong(among, {
          type: "ProfileColumns",
          node,
          port,
          columns: { first, count: PROFILE_COLUMNS },
        }),
      staleTime: Infinity,
    })),
  });
  return new Map(
    blocks.flatMap(({ data }) => data?.columns ?? []).map((profile) => [profile.column, profile]),
  );
}

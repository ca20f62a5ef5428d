import { Button } from "@mantine/core";
import { IconFilter, IconX } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { IconButton } from "../../app/IconButton";
import { Message } from "../../app/Message";
import type { Selected, Selection } from "../../connection/protocol";
import { server } from "../../connection/server";
import { useFlow, useStatus, useWorkbench } from "../../editor/context";
import { runInTurn } from "../../editor/running";
import type { Workbench } from "../../editor/Workbench";
import { addAfter } from "../../flow/edits";
import { t } from "../../language/translate";
import { DataTable } from "../table/DataTable";
import { phrase, stated } from "./conditions";
import classes from "./Selection.module.css";

interface Props {
  node: string;
  identity: string;
  selection: Selection;
  onClose(): void;
}

/** The rows of a selection, with its conditions and the button that makes a filter of them. */
export function SelectedRows({ node, identity, selection, onClose }: Props) {
  const bench = useWorkbench();
  const file = useFlow((state) => state.file);
  const current = useStatus(node)?.state === "done";
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["selected", file, node, identity, current, selection],
    queryFn: () => server.ask({ type: "Select", node, selection }),
    placeholderData: current ? keepPreviousData : undefined,
    staleTime: Infinity,
    gcTime: 0,
  });
  const phrases = data?.conditions.map(phrase) ?? [];
  return (
    <section className={classes.rows} aria-label={t("Selected rows")}>
      <header>
        <h3 className="truncate" aria-live="polite">
          {data
            ? t("{count} of {total} rows", { count: data.table.rows, total: data.outOf })
            : t("Selected rows")}
        </h3>
        <Button
          h={26}
          leftSection={<IconFilter size={14} />}
          disabled={phrases.length === 0 || isPlaceholderData}
          onClick={() => data && addFilter(bench, data)}
        >
          {t("Add as a filter")}
        </Button>
        <IconButton small icon={IconX} label={t("Clear the selection")} onClick={onClose} />
      </header>
      {error && <Message tone="problem">{error.message}</Message>}
      {data && (
        <>
          <ul aria-label={t("Conditions")}>
            {phrases.map((text) => (
              <li key={text} className="truncate" title={text}>
                {text}
              </li>
            ))}
          </ul>
          <DataTable
            key={JSON.stringify(data.conditions)}
            table={{
              node: data.node,
              port: data.port,
              identity,
              info: data.table,
              among: data.conditions,
            }}
          />
        </>
      )}
    </section>
  );
}

/** The filter branches off where the chart gets its rows, and so changes nothing that is there. */
async function addFilter(bench: Workbench, { node, port, conditions }: Selected): Promise<void> {
  const filter = bench.edit((draft) =>
    addAfter(draft, { node, port }, "filter", { conditions: conditions.map(stated) }),
  );
  bench.goTo([filter]);
  bench.showResults(filter);
  await runInTurn(bench, [filter]);
}

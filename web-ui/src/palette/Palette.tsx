import { CloseButton, Text, TextInput, Tooltip } from "@mantine/core";
import { IconChevronRight, IconSearch } from "@tabler/icons-react";
import { memo, useState } from "react";
import type { OperatorInfo } from "../connection/protocol";
import { useCatalog } from "../connection/server";
import { addOperator } from "../editor/adding";
import { useWorkbench } from "../editor/context";
import { search } from "../flow/Catalog";
import { categoryName } from "../language/terms";
import { t, translated } from "../language/translate";
import { OperatorIcon } from "./OperatorIcon";
import classes from "./Palette.module.css";

export const Palette = memo(function Palette() {
  const bench = useWorkbench();
  const { all } = useCatalog();
  const [query, setQuery] = useState("");
  const found = search(all, query);
  return (
    <nav className={classes.palette} aria-label={t("Operators")}>
      <TextInput
        className={classes.search}
        aria-label={t("Search operators")}
        placeholder={t("Search operators")}
        leftSection={<IconSearch size={15} />}
        rightSection={
          query && <CloseButton size="sm" aria-label={t("Clear")} onClick={() => setQuery("")} />
        }
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && query && found[0]) addOperator(bench, found[0].id);
          if (event.key === "Escape") setQuery("");
        }}
      />
      <div className={classes.list}>
        {query
          ? found.map((operator) => <Entry key={operator.id} operator={operator} />)
          : [...new Set(all.map(({ category }) => category))].map((category) => (
              <details key={category} open>
                <summary className={`caption ${classes.category}`}>
                  {categoryName(category)}
                  <IconChevronRight size={13} />
                </summary>
                {all
                  .filter((operator) => operator.category === category)
                  .map((operator) => (
                    <Entry key={operator.id} operator={operator} />
                  ))}
              </details>
            ))}
        {found.length === 0 && (
          <Text size="xs" c="dimmed" p="xs">
            {t("Nothing found")}
          </Text>
        )}
      </div>
    </nav>
  );
});

function Entry({ operator }: { operator: OperatorInfo }) {
  const bench = useWorkbench();
  const [dragging, setDragging] = useState(false);
  const drag = (dragged: string | null) => {
    setDragging(dragged !== null);
    bench.ui.setState({ dragged, spliceInto: null });
  };
  return (
    <Tooltip
      label={translated(operator.help)}
      position="right"
      multiline
      w={260}
      disabled={dragging || !operator.help}
    >
      <button
        type="button"
        className={classes.entry}
        draggable
        onDragStart={(event) => {
          event.dataTransfer.setData("application/x-opflow-operator", operator.id);
          event.dataTransfer.effectAllowed = "copy";
          drag(operator.id);
        }}
        onDragEnd={() => drag(null)}
        onClick={() => addOperator(bench, operator.id)}
      >
        <OperatorIcon operator={operator} size={24} />
        <span className="truncate">{translated(operator.title)}</span>
      </button>
    </Tooltip>
  );
}

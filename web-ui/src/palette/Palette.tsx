import { CloseButton, Text, TextInput, Tooltip, UnstyledButton } from "@mantine/core";
import { IconChevronRight, IconSearch } from "@tabler/icons-react";
import { memo, useDeferredValue, useState } from "react";
import type { Category, OperatorInfo } from "../connection/protocol";
import { useCatalog } from "../connection/server";
import { addOperator } from "../editor/adding";
import { useWorkbench } from "../editor/context";
import { search } from "../flow/Catalog";
import { categoryName } from "../language/terms";
import { t, translated } from "../language/translate";
import { OperatorIcon } from "./OperatorIcon";
import classes from "./Palette.module.css";
import { PluginList } from "./PluginList";

export const Palette = memo(function Palette() {
  const bench = useWorkbench();
  // The flow is drawn first.
  const all = useDeferredValue(useCatalog().all, []);
  const [query, setQuery] = useState("");
  const found = search(all, query);
  const categories = [...new Set(all.map(({ category }) => category))];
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
      {!query && <Jumps categories={categories} />}
      {!query && <PluginList />}
      <div className={classes.list}>
        {query
          ? found.map((operator) => <Entry key={operator.id} operator={operator} />)
          : categories.map((category) => (
              <details key={category} id={sectionOf(category)} open>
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
        {query && found.length === 0 && (
          <Text size="xs" c="dimmed" p="xs">
            {t("Nothing found")}
          </Text>
        )}
      </div>
    </nav>
  );
});

const sectionOf = (category: Category) => `operators-${category}`;

/** The list is long, so each category is one click away. */
function Jumps({ categories }: { categories: Category[] }) {
  const jumpTo = (category: Category) => {
    const section = document.getElementById(sectionOf(category));
    section?.setAttribute("open", "");
    section?.scrollIntoView({ block: "start" });
    section?.querySelector("summary")?.focus({ preventScroll: true });
  };
  return (
    <div className={classes.jumps}>
      {categories.map((category) => (
        <Tooltip key={category} label={categoryName(category)} openDelay={0}>
          <UnstyledButton
            aria-label={t("Go to {category}", { category: categoryName(category) })}
            onClick={() => jumpTo(category)}
          >
            <OperatorIcon operator={{ category }} size={20} />
          </UnstyledButton>
        </Tooltip>
      ))}
    </div>
  );
}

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
        {translated(operator.title)}
      </button>
    </Tooltip>
  );
}

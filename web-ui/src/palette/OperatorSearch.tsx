import { Spotlight } from "@mantine/spotlight";
import { IconSearch } from "@tabler/icons-react";
import { useState } from "react";
import { addOperator, operatorsFor } from "../editor/adding";
import { useUi, useWorkbench } from "../editor/context";
import { search } from "../flow/Catalog";
import { t, translated } from "../language/translate";
import classes from "./Finder.module.css";
import { OperatorIcon } from "./OperatorIcon";

/** Finds an operator for a place on the canvas, among those that fit there. */
export function OperatorSearch() {
  const bench = useWorkbench();
  const place = useUi((ui) => ui.searchPlace);
  const [query, setQuery] = useState("");
  const found = search(operatorsFor(bench, place), query);
  return (
    <Spotlight
      store={bench.operatorSearch.store}
      shortcut={null}
      {...finderLook(t("Add an operator"))}
      query={query}
      onQueryChange={setQuery}
      filter={(_, actions) => actions}
      actions={found.map((operator) => ({
        id: operator.id,
        label: translated(operator.title),
        description: translated(operator.help),
        leftSection: <OperatorIcon operator={operator} />,
        onClick: () => addOperator(bench, operator.id, place),
      }))}
    />
  );
}

/** What the operator search and the command palette have in common. */
export function finderLook(prompt: string) {
  return {
    classNames: classes,
    scrollable: true,
    maxHeight: 420,
    nothingFound: t("Nothing found"),
    transitionProps: { duration: 0 },
    overlayProps: { backgroundOpacity: 0.25, blur: 0 },
    attributes: { content: { "aria-label": prompt } },
    scrollAreaProps: { viewportProps: { tabIndex: 0 } },
    searchProps: {
      size: "md",
      placeholder: prompt,
      "aria-label": prompt,
      leftSection: <IconSearch size={18} />,
    },
  };
}

import { Select } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { useContext } from "react";
import { IconButton } from "../app/IconButton";
import { complain } from "../app/notify";
import { server } from "../connection/server";
import { useGraph, useWorkbench } from "../editor/context";
import { withKey } from "../flow/changes";
import { isObject, type JsonObject, own } from "../flow/document";
import classes from "../inspector/Field.module.css";
import { FormContext, type ValueProps } from "../inspector/form";
import { openValue } from "../inspector/values";
import { t, translated } from "../language/translate";
import { settingAt, titleAt } from "./addresses";
import { Candidates } from "./Candidates";
import { gridSize, isTunable, partsOf, suggestedValues } from "./space";

/** The settings that a search tries, chosen from those of the nodes that make the model. */
export function SearchSpace({ value, invalid, onChange }: ValueProps) {
  const bench = useWorkbench();
  const graph = useGraph();
  const chain = useContext(FormContext).form?.chain ?? [];
  const space = isObject(value) ? value : {};
  const addresses = Object.keys(space);
  const change = (changed: JsonObject) =>
    onChange(Object.keys(changed).length > 0 ? changed : null);

  const add = async (address: string) => {
    const [node, name] = partsOf(address);
    const setting = settingAt(graph, address);
    if (!setting) return;
    const { inferred } = await server.ask({ type: "DescribeForm", node });
    const stated = own(own(bench.document.nodes, node)?.settings, name);
    const values = suggestedValues(setting.accepts, stated ?? openValue(setting, inferred));
    change({ ...space, [address]: values });
  };

  const offered = chain.toReversed().map((node) => ({
    group: sharesTitle(node) ? `${graph.title(node)} (${node})` : graph.title(node),
    items: (graph.operator(node)?.settings ?? [])
      .filter(() => !graph.operator(node)?.settings.some(({ widget }) => widget === "roles"))
      .filter(isTunable)
      .map(({ name, label }) => ({ value: `${node}.${name}`, label: translated(label) }))
      .filter(({ value: address }) => !addresses.includes(address)),
  }));

  function sharesTitle(node: string): boolean {
    return chain.some((other) => other !== node && graph.title(other) === graph.title(node));
  }

  return (
    <div className={classes.stack}>
      {Object.entries(space).map(([address, values]) => {
        const title = titleAt(graph, address, addresses);
        return (
          <fieldset key={address} className={classes.card} aria-label={title}>
            <div className={classes.cardTop}>
              <span className={classes.label}>{title}</span>
              <IconButton
                small
                icon={IconX}
                label={t("Do not tune {setting}", { setting: title })}
                onClick={() => change(withKey(space, address, null))}
              />
            </div>
            <Candidates
              address={address}
              title={title}
              values={values}
              onChange={(changed) => change({ ...space, [address]: changed })}
            />
          </fieldset>
        );
      })}
      <Select
        searchable
        aria-label={t("Add a setting to try")}
        placeholder={
          chain.length > 0 ? t("Add a setting to try") : t("Wire a learner's model first")
        }
        disabled={chain.length === 0}
        error={invalid && addresses.length === 0}
        leftSection={<IconPlus size={14} />}
        data={offered}
        value={null}
        key={addresses.length}
        onChange={(address) => address && add(address).catch(complain)}
      />
      {addresses.length > 0 && (
        <p className={classes.help}>
          {t("Combinations in a whole grid: {count}", { count: gridSize(space) })}
        </p>
      )}
    </div>
  );
}

import { Checkbox, Group } from "@mantine/core";
import { useContext } from "react";
import type { Setting } from "../connection/protocol";
import { asList, type JsonObject, own } from "../flow/document";
import { t } from "../language/translate";
import { FormContext, type ValueProps } from "./form";
import { openValue } from "./values";

interface Props extends ValueProps {
  siblings: Setting[];
  stated: JsonObject;
}

/** A switch that can be set for each hidden layer. One value alone stands for all of them. */
export function LayerFlags({ label, value, open, siblings, stated, onChange }: Props) {
  const inferred = useContext(FormContext).form?.inferred ?? {};
  const hidden = siblings.find(({ widget }) => widget === "layers");
  const given = asList(value ?? open);
  const layers = hidden ? asList(own(stated, hidden.name) ?? openValue(hidden, inferred)) : given;
  const flags = layers.map((_, index) => given[given.length === 1 ? 0 : index] === true);
  const change = (changed: boolean[]) => onChange(changed.every(Boolean) || changed);
  return (
    <Group gap="6px 14px" role="group" aria-label={label}>
      {flags.map((on, index) => {
        const name = t("Layer {number}", { number: index + 1 });
        return (
          <Checkbox
            key={name}
            size="xs"
            radius={4}
            label={name}
            checked={on}
            onChange={() => change(flags.with(index, !on))}
          />
        );
      })}
    </Group>
  );
}

import { IconX } from "@tabler/icons-react";
import { useContext } from "react";
import { IconButton } from "../app/IconButton";
import { useGraph } from "../editor/context";
import { asList, isObject } from "../flow/document";
import { t } from "../language/translate";
import { FormContext, useColumns, useInputProfile, type ValueProps } from "./form";
import classes from "./Layers.module.css";
import { AddButton, ListEditor } from "./ListEditor";
import { NetworkDrawing } from "./NetworkDrawing";
import { TypedInput } from "./TypedInput";
import { parameterCount, type Reading, readNumber } from "./values";

const FIRST_WIDTH = 64;

/** The hidden layers as a list, beside a drawing of the network. */
export function Layers(props: ValueProps) {
  const { type, label, value, open, invalid, onChange } = props;
  const layers = asList(value ?? open);
  if (type.type === "ListOf" && type.item.type !== "Quantity")
    return <ListEditor {...props} type={type} />;
  const widths = layers.map(Number);
  return (
    <div className={classes.layers}>
      <div className={classes.list}>
        {layers.map((width, index) => {
          const name = t("Layer {number}", { number: index + 1 });
          return (
            <div key={name} className={classes.layer}>
              <TypedInput
                label={name}
                value={width}
                open={null}
                invalid={invalid}
                read={readWidth}
                onChange={(changed) => onChange(layers.with(index, changed))}
              />
              <IconButton
                small
                icon={IconX}
                label={t("Remove {item}", { item: name })}
                onClick={() => onChange(layers.toSpliced(index, 1))}
              />
            </div>
          );
        })}
        <AddButton
          label={t("Add to {setting}", { setting: label })}
          onClick={() =>
            onChange([...layers, Math.ceil((widths.at(-1) ?? 2 * FIRST_WIDTH) / 2) || FIRST_WIDTH])
          }
        />
      </div>
      <Network hidden={widths.filter((width) => width >= 1)} />
    </div>
  );
}

function readWidth(text: string): Reading {
  const reading = readNumber(text, { whole: true });
  return "value" in reading && reading.value !== null ? reading : { fault: t("A number") };
}

/** Categories widen both ends of a network, and are counted only when it runs. */
function Network({ hidden }: { hidden: number[] }) {
  const { node, form } = useContext(FormContext);
  const { known } = useColumns();
  const classCount = useInputProfile(known.find(({ role }) => role === "label")?.name)?.distinct;
  const classifies = useGraph().operator(node)?.id.endsWith("-classifier");
  const network = isObject(form?.inferred.network) ? form.inferred.network : {};
  const inputs = Number(network.inputs ?? known.filter(({ role }) => role === "feature").length);
  const members = Number(network.members ?? 1);
  const widths = [Math.max(1, inputs), ...hidden, classifies ? (classCount ?? 2) : 1];
  const count = parameterCount(widths);
  return (
    <figure className={classes.network}>
      <NetworkDrawing widths={widths} />
      <figcaption>
        {members > 1
          ? t("{members} × about {count} parameters", { count, members })
          : t("About {count} parameters", { count })}
      </figcaption>
    </figure>
  );
}

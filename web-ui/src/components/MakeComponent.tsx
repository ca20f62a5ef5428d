import { Chip, Group, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { closeDialog, DialogForm } from "../app/dialogs";
import { complain, warn } from "../app/notify";
import type { Setting } from "../connection/protocol";
import { useWorkbench } from "../editor/context";
import { openDialog } from "../editor/dialog";
import type { Workbench } from "../editor/Workbench";
import { freeName, own } from "../flow/document";
import { Graph } from "../flow/Graph";
import { PlainField } from "../inspector/Field";
import { applies } from "../inspector/values";
import { portName } from "../language/terms";
import { t, translated } from "../language/translate";
import { OperatorIcon } from "../palette/OperatorIcon";
import classes from "./Components.module.css";
import { Extraction } from "./Extraction";
import { saveFlow, slugOf } from "./files";

const extractionOf = (bench: Workbench, items: string[]) =>
  new Extraction(new Graph(bench.draft().document, bench.graph.catalog), items);

/** Asks for the name and the settings of a component of the selected nodes, and makes it. */
export function makeComponent(bench: Workbench): void {
  const items = bench.selection;
  const { gap } = extractionOf(bench, items);
  if (gap) {
    warn(
      t("“{node}” lies between the selected nodes. Select it too.", {
        node: bench.graph.title(gap),
      }),
    );
    return;
  }
  openDialog(bench, t("Make a component"), <Question items={items} />);
}

function Question({ items }: { items: string[] }) {
  const bench = useWorkbench();
  const [extraction] = useState(() => extractionOf(bench, items));
  const [name, setName] = useState(t("My component"));
  const [description, setDescription] = useState("");
  const [chosen, setChosen] = useState(extraction.searched);
  const names = (ports: { name: string }[]) =>
    ports.map((port) => portName(port.name)).join(", ") || t("nothing");
  return (
    <DialogForm
      confirm={t("Make it")}
      disabled={!name.trim()}
      onConfirm={() => {
        closeDialog();
        make(bench, items, { name: name.trim(), description: description.trim(), chosen }).catch(
          complain,
        );
      }}
    >
      <PlainField
        label={t("Name")}
        help={t("Takes: {inputs}. Gives: {outputs}.", {
          inputs: names(extraction.inputs),
          outputs: names(extraction.outputs),
        })}
      >
        <TextInput
          data-autofocus
          aria-label={t("Name")}
          value={name}
          onChange={(event) => setName(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </PlainField>
      <PlainField label={t("Description")}>
        <Textarea
          aria-label={t("Description")}
          autosize
          value={description}
          onChange={(event) => setDescription(event.target.value)}
        />
      </PlainField>
      <PlainField label={t("Settings that each use can change")}>
        <Chip.Group multiple value={chosen} onChange={setChosen}>
          <div className={classes.choices}>
            {extraction.nodes.map((node) => (
              <Choices key={node} node={node} extraction={extraction} />
            ))}
          </div>
        </Chip.Group>
      </PlainField>
    </DialogForm>
  );
}

/** A node's main settings and those that are stated, and on request all. */
function Choices({ node, extraction }: { node: string; extraction: Extraction }) {
  const { graph, document } = useWorkbench();
  const [unfolded, setUnfolded] = useState(false);
  const all = extraction.choicesAt(node);
  const stated = own(document.nodes, node)?.settings ?? {};
  const isSearched = ({ name }: Setting) => extraction.searched.includes(`${node}.${name}`);
  const shown = all.filter(
    (setting) =>
      unfolded ||
      isSearched(setting) ||
      own(stated, setting.name) !== undefined ||
      (!setting.advanced && applies(setting, all, stated, {})),
  );
  if (all.length === 0) return null;
  return (
    <fieldset>
      <legend className={classes.node}>
        <OperatorIcon operator={graph.operator(node)} size={20} />
        {graph.title(node)}
      </legend>
      <Group gap={5}>
        {shown.map((setting) => (
          <Chip
            key={setting.name}
            size="xs"
            variant="outline"
            value={`${node}.${setting.name}`}
            disabled={isSearched(setting)}
          >
            {translated(setting.label)}
          </Chip>
        ))}
        {shown.length < all.length && (
          <button type="button" className={classes.more} onClick={() => setUnfolded(true)}>
            {t("More options")}
          </button>
        )}
      </Group>
    </fieldset>
  );
}

interface Answer {
  name: string;
  description: string;
  chosen: string[];
}

/** The file is saved first, so the flow never names a component that does not exist. */
async function make(bench: Workbench, items: string[], { name, description, chosen }: Answer) {
  const before = bench.document;
  const { component, replace } = extractionOf(bench, items).withSettings(chosen);
  const slug = slugOf(name);
  const node = freeName(slug, before.nodes);
  const file = await saveFlow(slug, {
    name,
    ...(description && { description }),
    ...(before.seed !== undefined && { seed: before.seed }),
    component: { example: { flow: bench.session.state.file, node } },
    ...component,
  });
  if (bench.document.nodes !== before.nodes)
    throw new Error(
      t("The component is saved, but the flow changed meanwhile and keeps its nodes."),
    );
  bench.edit((draft) => replace(draft, node, file));
  bench.goTo([node]);
}

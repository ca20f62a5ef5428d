import type { Json, Setting } from "../connection/protocol";
import { asList } from "../flow/document";
import type { Graph } from "../flow/Graph";
import { spell } from "../inspector/values";
import { t, translated } from "../language/translate";
import { partsOf } from "./space";

/** The setting that a `NODE.SETTING` names, if the flow has it. */
export function settingAt(graph: Graph, address: string): Setting | undefined {
  const [node, name] = partsOf(address);
  return graph.operator(node)?.settings.find((setting) => setting.name === name);
}

/** A setting's label and, unless it is the only node among the addresses, its node's title. */
export function titleAt(graph: Graph, address: string, among: string[]): string {
  const setting = settingAt(graph, address);
  if (!setting) return address;
  const [node] = partsOf(address);
  const label = translated(setting.label);
  return among.every((other) => partsOf(other)[0] === node)
    ? label
    : `${graph.title(node)} · ${label}`;
}

/** A value as the setting's form would show it. */
export function wordsFor(setting: Setting | undefined, value: Json): string {
  if (value === null) return t("automatic");
  if (typeof value === "boolean") return value ? t("On") : t("Off");
  const options = setting?.accepts.type === "Choice" ? setting.accepts.options : [];
  const label = options.find((option) => option.value === value)?.label;
  return label ? translated(label) : asList(value).map(spell).join(", ") || "–";
}

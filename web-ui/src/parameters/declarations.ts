import type { Json, Setting, SettingType } from "../connection/protocol";
import type { Draft } from "../flow/Draft";
import {
  type Declaration,
  type FlowDocument,
  freeName,
  type JsonObject,
  own,
  type ParameterType,
} from "../flow/document";
import { parametersIn, referenceTo, withReplaced } from "./references";

export const isParameterName = (name: string) => /^[\p{L}_][\p{L}\p{N}_-]*$/u.test(name);

/** The type of a parameter that can stand for a setting of this type. */
export function typeFor(accepts: SettingType): ParameterType {
  switch (accepts.type) {
    case "Text":
      return "text";
    case "Quantity":
      return accepts.whole ? "integer" : "number";
    case "Flag":
      return "boolean";
    case "ColumnChoice":
      return "column";
    case "FilePath":
      return "file";
    default:
      return "setting";
  }
}

/** Whether a parameter with the form `given` can be all of a setting. */
export function fits(given: SettingType, wanted: SettingType): boolean {
  if (given.type === "Anything" || wanted.type === "Anything") return true;
  switch (wanted.type) {
    case "ListOf":
      return fits(given.type === "ListOf" ? given.item : given, wanted.item);
    case "Quantity":
      return given.type === "Quantity" && (given.whole || !wanted.whole);
    case "Choice":
      return (
        given.type === "Choice" &&
        given.options.some((one) => wanted.options.some(({ value }) => value === one.value))
      );
    case "Text":
      return given.type === "Choice" || typeFor(given) !== "setting";
    case "ColumnChoice":
    case "FilePath":
      return given.type === wanted.type || given.type === "Text" || given.type === "Choice";
    default:
      return given.type === wanted.type;
  }
}

/** Whether there is SQL anywhere in a setting. A parameter there is a value, and never the code. */
export function holdsSql({ widget, accepts }: Setting): boolean {
  return widget === "sql" || settingsInside(accepts).some(holdsSql);
}

/** Whether there is a file's path anywhere in a value of this type. */
export function holdsPath(type: SettingType): boolean {
  if (type.type === "ListOf") return holdsPath(type.item);
  if (type.type === "MapOf") return holdsPath(type.value);
  return type.type === "FilePath" || settingsInside(type).some(({ accepts }) => holdsPath(accepts));
}

function settingsInside(type: SettingType): Setting[] {
  switch (type.type) {
    case "Group":
      return type.settings;
    case "OneOf":
      return type.kinds.flatMap(({ settings }) => settings);
    case "ListOf":
      return settingsInside(type.item);
    case "MapOf":
      return settingsInside(type.value);
    default:
      return [];
  }
}

/** Whether one parameter can stand for all of a setting. */
export const canStandFor = (setting: Setting) =>
  !holdsSql(setting) && setting.widget !== "search-space";

/** A parameter that leaves a setting as it is: with its value, or else with none. */
export function standingFor(label: string, value: Json, type: ParameterType): Declaration {
  if (value === null) return { type: "setting", label };
  const typed = { type, default: value, label };
  return takesItsDefault(typed) ? typed : { ...typed, type: "setting" };
}

/** Whether the server would take a declaration's default. */
export function takesItsDefault({ type, default: value, choices }: Declaration): boolean {
  if (value === undefined || type === "setting") return true;
  if (type === "integer") return Number.isInteger(value);
  if (type === "number" || type === "boolean") return typeof value === type;
  if (typeof value !== "string") return false;
  // A day that does not exist, such as 30 February, reads back as another.
  if (type === "date") return new Date(value).toJSON()?.slice(0, 10) === value;
  return choices?.includes(value) ?? true;
}

/** Declares a parameter under a free name, and gives that. */
export function declare(draft: Draft, stem: string, declaration: Declaration): string {
  const name = freeName(stem, draft.document.parameters);
  draft.set(["parameters", name], declaration);
  return name;
}

/** Changes a declaration in its place, and the settings that use it if its name changes. */
export function redeclare(draft: Draft, old: string, name: string, declaration: Declaration): void {
  const all = Object.entries(draft.document.parameters ?? {});
  draft.set(
    ["parameters"],
    Object.fromEntries(all.map((entry) => (entry[0] === old ? [name, declaration] : entry))),
  );
  for (const node of name === old ? [] : usersOf(draft.document, old)) {
    const settings = draft.document.nodes[node]?.settings ?? {};
    draft.set(
      ["nodes", node, "settings"],
      withSettingsReplaced(settings, (used) => referenceTo(used === old ? name : used)),
    );
  }
}

/** A node's settings with each parameter in them replaced. */
export function withSettingsReplaced(
  settings: JsonObject,
  replace: (name: string, inText: boolean, setting: string) => Json,
): JsonObject {
  return Object.fromEntries(
    Object.entries(settings)
      .map(([key, value]) => [
        key,
        withReplaced(value, (name, inText) => replace(name, inText, key)),
      ])
      .filter(([, value]) => value !== null),
  );
}

/** The nodes whose settings use a parameter. */
export function usersOf({ nodes }: FlowDocument, name: string): string[] {
  return Object.keys(nodes).filter((node) => parametersIn(nodes[node]?.settings).includes(name));
}

/** The declarations of the parameters that some nodes use. */
export function usedBy(
  nodes: FlowDocument["nodes"],
  declared: FlowDocument["parameters"],
): Record<string, Declaration> {
  const names = Object.values(nodes).flatMap(({ settings }) => parametersIn(settings));
  return Object.fromEntries(
    names.flatMap((name) => {
      const declaration = own(declared, name);
      return declaration ? [[name, declaration]] : [];
    }),
  );
}

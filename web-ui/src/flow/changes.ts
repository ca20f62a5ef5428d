import type { Change, Json } from "../connection/protocol";
import { type FlowDocument, isObject, type JsonObject, own } from "./document";

function valueAt(root: Json, path: string[]): Json {
  return path.reduce<Json>(
    (value, key) => (isObject(value) && Object.hasOwn(value, key) ? (value[key] ?? null) : null),
    root,
  );
}

/** An object with one key set or, for null, removed. */
export function withKey(object: JsonObject, key: string, value: Json): JsonObject {
  if (value !== null) return { ...object, [key]: value };
  const { [key]: _removed, ...rest } = object;
  return rest;
}

function withValue(parent: JsonObject, [key, ...below]: string[], value: Json): JsonObject {
  if (key === undefined) return parent;
  if (below.length === 0) return withKey(parent, key, value);
  const child = own(parent, key);
  if (!isObject(child) && value === null) return parent;
  return withKey(parent, key, withValue(isObject(child) ? child : {}, below, value));
}

/** Does what the server does with the changes. All that they leave alone keeps its identity. */
export function applyChanges(document: FlowDocument, changes: Change[]): FlowDocument {
  return changes.reduce<JsonObject>(
    (changed, { path, value }) => withValue(changed, path, value),
    document,
  ) as FlowDocument;
}

/** The changes that undo these. */
export function invert(document: FlowDocument, changes: Change[]): Change[] {
  const inverse: Change[] = [];
  let current = document;
  for (const change of changes) {
    inverse.push({ path: change.path, value: valueAt(current, change.path) });
    current = applyChanges(current, [change]);
  }
  return inverse.reverse();
}

const OPTIONAL_SECTIONS = ["settings", "inputs", "layout", "notes", "parameters"];

/** The changes, and the removal of any section that they leave empty. */
export function tidied(document: FlowDocument, changes: Change[]): Change[] {
  const changed = applyChanges(document, changes);
  const emptied = new Map<string, Change>();
  for (const { path } of changes) {
    const section = path.slice(0, path[0] === "nodes" ? 3 : 1);
    const content = valueAt(changed, section);
    const optional = section.length !== 2 && OPTIONAL_SECTIONS.includes(section.at(-1) ?? "");
    if (optional && isObject(content) && Object.keys(content).length === 0) {
      emptied.set(JSON.stringify(section), { path: section, value: null });
    }
  }
  return [...changes, ...emptied.values()];
}

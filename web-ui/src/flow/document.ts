import type { Json } from "../connection/protocol";

export type Point = [x: number, y: number];
export type JsonObject = { [key: string]: Json };

export type FlowNode = {
  operator: string;
  title?: string;
  bypass?: boolean;
  inputs?: Record<string, string | string[]>;
  settings?: JsonObject;
};

export type Note = { text: string; position: Point; size: Point; color: string };

export type ParameterType =
  "text" | "integer" | "number" | "boolean" | "date" | "column" | "file" | "setting";

/** A parameter, as a flow file declares it. */
export type Declaration = {
  type: ParameterType;
  default?: Json;
  label?: string;
  help?: string;
  choices?: string[];
};

/** The use of a component that feeds its inputs while it is edited. */
export type Example = { flow: string; node: string };

/** A flow file. The server vouches for the shape of its nodes, but not of its layout or notes. */
export type FlowDocument = {
  name?: string;
  description?: string;
  seed?: number;
  component?: { example?: Example };
  parameters?: Record<string, Declaration>;
  nodes: Record<string, FlowNode>;
  layout?: JsonObject;
  notes?: JsonObject;
};

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isPoint(value: Json | undefined): value is Point {
  return Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
}

/** A lookup by a name that the user chose, which may be "constructor". */
export function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** One value alone counts as a list of one. */
export function asList<T>(value: T | T[] | null | undefined): T[] {
  if (value === null || value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** A note, with defaults for whatever a hand-written one lacks. */
export function readNote(stated: Json | undefined): Note {
  const note = isObject(stated) ? stated : {};
  return {
    text: typeof note.text === "string" ? note.text : "",
    position: isPoint(note.position) ? note.position : [0, 0],
    size: isPoint(note.size) ? note.size : [240, 120],
    color: typeof note.color === "string" ? note.color : "yellow",
  };
}

/** Nodes and notes share the canvas. A node's name holds no dot, so these never clash. */
export const itemOfNote = (note: string) => `note.${note}`;
export const noteOfItem = (item: string) => (item.startsWith("note.") ? item.slice(5) : undefined);

/** The stem or, if it is taken, the stem with the first free number. */
export function freeName(stem: string, taken: object | undefined): string {
  const bare = stem.replace(/-\d+$/, "");
  let name = stem;
  for (let number = 2; taken && Object.hasOwn(taken, name); number++) name = `${bare}-${number}`;
  return name;
}

/** A flow file, which need not state any node. */
export function asDocument(stated: Json): FlowDocument {
  const document = stated as FlowDocument;
  return { ...document, nodes: document.nodes ?? {} };
}

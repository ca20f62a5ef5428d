import type { Json } from "../connection/protocol";
import { isObject } from "../flow/document";

/** Unicode sets these aside for a program's own use, so no text of the user's holds them. */
const [OPENING, CLOSING] = ["\uFDD0", "\uFDD1"];

/** A parameter in a text that is being edited. Its group is the name. */
export const MARK = new RegExp(`${OPENING}([^${OPENING}${CLOSING}]*)${CLOSING}`, "g");

export const markOf = (name: string) => OPENING + name + CLOSING;
export const referenceTo = (name: string) => ({ $parameter: name });

function soleKey(value: Json | undefined, key: string): Json | undefined {
  return isObject(value) && Object.keys(value).length === 1 ? value[key] : undefined;
}

/** The parameter that a whole value stands for. */
export function parameterIn(value: Json | undefined): string | undefined {
  const name = soleKey(value, "$parameter");
  return typeof name === "string" ? name : undefined;
}

/** The texts and parameters that a value joins. */
function partsIn(value: Json | undefined): Json[] | undefined {
  const parts = soleKey(value, "$text");
  return Array.isArray(parts) ? parts : undefined;
}

export const isReference = (value: Json | undefined) =>
  parameterIn(value) !== undefined || partsIn(value) !== undefined;

/** A value with each parameter in it replaced. */
export function withReplaced(value: Json, replace: (name: string, inText: boolean) => Json): Json {
  const visit = (part: Json, inText: boolean): Json => {
    const name = parameterIn(part);
    if (name !== undefined) return replace(name, inText);
    if (Array.isArray(part)) return part.map((item) => visit(item, inText));
    if (!isObject(part) || soleKey(part, "$literal") !== undefined) return part;
    const joins = partsIn(part) !== undefined;
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, visit(item, joins)]));
  };
  return visit(value, false);
}

/** The parameters that are used anywhere in a value. */
export function parametersIn(value: Json | undefined): string[] {
  const names = new Set<string>();
  withReplaced(value ?? null, (name) => {
    names.add(name);
    return null;
  });
  return [...names];
}

/** A text, a parameter or a join of them as one text, with each parameter written by `write`. */
export function textOf(value: Json, write: (name: string) => string = markOf): string {
  return (partsIn(value) ?? [value])
    .map((part) => {
      const name = parameterIn(part);
      return name === undefined ? String(part ?? "") : write(name);
    })
    .join("");
}

/** What a flow file states for a text with marks. One without any stays a plain text. */
export function valueOfText(text: string): Json {
  const pieces = text.split(MARK);
  if (pieces.length === 1) return text;
  const parts = pieces.map((piece, index) => (index % 2 === 1 ? referenceTo(piece) : piece));
  return { $text: parts.filter((part) => part !== "") };
}

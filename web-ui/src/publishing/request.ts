import type { Json, RowField } from "../connection/protocol";
import type { JsonObject } from "../flow/document";
import { withoutSuffix } from "../flow/paths";

const MAX_NAME = 50;

export function predictPath(name: string): string {
  return `/v1/models/${encodeURIComponent(name).replaceAll("'", "%27")}:predict`;
}

/** A name for the model of a flow, of the kind that the server takes. */
export function suggestedName(flowFile: string): string {
  const words = withoutSuffix(flowFile).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  return [...(words ?? ["model"]).join("-").toLowerCase()].slice(0, MAX_NAME).join("");
}

/** A form's texts, as a caller would send them. */
export function instanceOf(fields: RowField[], textOf: (field: RowField) => string): JsonObject {
  return Object.fromEntries(fields.map((field) => [field.name, jsonOf(field, textOf(field))]));
}

function jsonOf({ type }: RowField, text: string): Json {
  if (text === "") return null;
  if (type === "boolean") return text === "true";
  const isNumber = type === "number" || (type === "integer" && Math.abs(Number(text)) < 2 ** 53);
  return isNumber ? Number(text) : text;
}

/**
 * The command that asks for a prediction. The body stands in single quotes, and whatever could end
 * them in any shell, or act on a terminal, is spelled as a JSON escape.
 */
export function curlLine(origin: string, name: string, instance: JsonObject): string {
  const body = JSON.stringify({ instances: [instance] }).replace(
    /\\\\|['\u2018-\u201b\p{Cc}\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `curl '${origin}${predictPath(name)}' -H "Authorization: Bearer $OPFLOW_TOKEN" -d '${body}'`;
}

/** The command that scores a file. The model's path stays one word, whatever it holds. */
export function predictLine(model: string): string {
  const word = /^[\w./-]+$/.test(model) ? model : `'${model.replaceAll("'", "'\\''")}'`;
  return `./opflow predict ${word} new.csv -o scored.csv`;
}

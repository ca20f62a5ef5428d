import type { Json, OperatorInfo, Setting, SettingType } from "../connection/protocol";
import { asList, isObject, type JsonObject, own } from "../flow/document";
import { translated } from "../language/translate";
import { isReference, parameterIn, textOf } from "../parameters/references";

const MAX_ITEMS = 12;

/** The settings that the user has stated, in one line. */
export function summaryOf(operator: OperatorInfo | undefined, values: JsonObject): string {
  const settings = operator?.settings.filter(({ advanced }) => !advanced) ?? [];
  return settings
    .map((setting) => phrase(setting, own(values, setting.name)))
    .filter(Boolean)
    .join(" · ");
}

/** A number, a switch or an optional column means nothing without its label. */
function phrase({ label, accepts, required }: Setting, value: Json | undefined): string {
  if (parameterIn(value) === undefined && accepts.type === "ColumnChoice" && value && !required)
    return `${translated(label)} ${words(accepts, value)}`;
  if (typeof value === "boolean") return value ? translated(label) : "";
  return typeof value === "number" ? `${translated(label)} ${value}` : words(accepts, value);
}

function words(type: SettingType, value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  if (isReference(value)) {
    const text = textOf(value, (name) => `‹${name}›`);
    return type.type === "FilePath" ? words(type, text) : text;
  }
  switch (type.type) {
    case "FilePath":
      return String(value).split("/").at(-1) ?? "";
    case "Choice":
      return translated(
        type.options.find((option) => option.value === value)?.label ?? String(value),
      );
    case "ListOf":
      return asList(value)
        .slice(0, MAX_ITEMS)
        .map((item) => words(type.item, item))
        .filter(Boolean)
        .join(", ");
    case "MapOf":
      return isObject(value) ? Object.keys(value).slice(0, MAX_ITEMS).join(", ") : "";
    case "OneOf": {
      const kind = isObject(value) ? value.kind : value;
      return translated(type.kinds.find((other) => other.value === kind)?.label ?? "");
    }
    case "Group":
      return isObject(value)
        ? type.settings
            .map(({ name, accepts }) => words(accepts, own(value, name)))
            .filter(Boolean)
            .join(" ")
        : "";
    default:
      return typeof value === "object" || typeof value === "boolean" ? "" : String(value);
  }
}

import type { Json, Quantity, Setting } from "../connection/protocol";
import { asList, type JsonObject, own } from "../flow/document";
import { t } from "../language/translate";
import { isReference } from "../parameters/references";

/** The value that a setting takes while the user leaves it open. */
export function openValue(setting: Setting, inferred: JsonObject): Json {
  return own(inferred, setting.name) ?? setting.fallback;
}

/** Whether a setting applies, given the others of its record. With a parameter there, it may. */
export function applies(
  setting: Setting,
  siblings: Setting[],
  stated: JsonObject,
  inferred: JsonObject,
): boolean {
  const other = siblings.find(({ name }) => name === setting.shownWhen?.setting);
  if (!setting.shownWhen || !other || isReference(own(stated, other.name))) return true;
  const value =
    own(stated, other.name) ??
    openValue(other, inferred) ??
    (other.accepts.type === "Flag" ? false : "");
  return setting.shownWhen.values.includes(String(value));
}

/** What the user typed means a value, or has a fault. */
export type Reading = { value: Json } | { fault: string };

export function readNumber(text: string, { whole }: Pick<Quantity, "whole">): Reading {
  const trimmed = text.trim();
  if (trimmed === "") return { value: null };
  const value = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(trimmed)
    ? Number(trimmed)
    : Number.NaN;
  if (Number.isFinite(value)) return { value };
  return {
    fault: whole ? t("Enter a whole number, such as 100.") : t("Enter a number, such as 0.25."),
  };
}

export function readNumbers(text: string): Reading {
  // "0,5" is one number in much of the world, so a comma only separates with a space after it.
  const readings = text
    .split(/,\s+|,$|[\s;，]+/)
    .filter(Boolean)
    .map((word) => readNumber(word, { whole: false }));
  const values = readings.flatMap((reading) => ("value" in reading ? [reading.value] : []));
  if (values.length < readings.length)
    return { fault: t("Enter numbers with spaces between them, such as 0.1 0.2.") };
  return { value: values.length > 1 ? values : (values[0] ?? null) };
}

/** JSON if the text is that, or else the text itself. */
export function readAnything(text: string): Reading {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return { value: text || null };
  }
}

export function spell(value: Json | undefined): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export const spellList = (value: Json | undefined) => asList(value).map(spell);

/** Weights and biases of fully connected layers of these widths. */
export function parameterCount(widths: number[]): number {
  return widths.slice(1).reduce((sum, width, index) => sum + ((widths[index] ?? 0) + 1) * width, 0);
}

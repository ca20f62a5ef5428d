import type { Role } from "../connection/protocol";
import type { JsonObject } from "../flow/document";
import { spellList } from "./values";

/** The settings that the table of roles stands in for, beside the label. */
export const ROLE_SETTINGS = ["ignore", "weight"];

export function statedRoles({ label, weight, ignore }: JsonObject): Map<string, Role> {
  const roles = new Map<string, Role>(spellList(ignore).map((name) => [name, "ignored"]));
  if (typeof weight === "string") roles.set(weight, "weight");
  if (typeof label === "string") roles.set(label, "label");
  return roles;
}

/** The settings after some columns get a role. A column has one role, and one column is the label. */
export function withRole(stated: JsonObject, columns: string[], role: Role): JsonObject {
  const moved = new Set(columns);
  const single = (name: "label" | "weight") => {
    if (role === name) return columns[0] ?? null;
    const holder = stated[name];
    return typeof holder === "string" && !moved.has(holder) ? holder : null;
  };
  const kept = spellList(stated.ignore).filter((name) => !moved.has(name));
  const ignore = role === "ignored" ? [...kept, ...columns] : kept;
  const label = single("label");
  return {
    label,
    weight: single("weight"),
    ignore: ignore.length > 0 ? ignore : null,
    // The positive class is a value of the label.
    ...(label !== stated.label && { positive: null }),
  };
}

import type { Condition } from "../../connection/protocol";
import type { JsonObject } from "../../flow/document";
import { t } from "../../language/translate";

const SIGNS: Partial<Record<Condition["test"], string>> = {
  equals: "=",
  "not-equals": "≠",
  less: "<",
  "at-most": "≤",
  greater: ">",
  "at-least": "≥",
};

/** A condition in words. */
export function phrase({ column: { name }, test, value, upTo, values }: Condition): string {
  const blanks = { column: name, values: values.join(", ") };
  switch (test) {
    case "between":
      return `${value} ≤ ${name} ≤ ${upTo}`;
    case "one-of":
      return t("{column} is one of {values}", blanks);
    case "none-of":
      return t("{column} is none of {values}", blanks);
    case "missing":
      return t("{column} is missing", blanks);
    case "not-missing":
      return t("{column} is not missing", blanks);
    default:
      return `${name} ${SIGNS[test] ?? test} ${value}`;
  }
}

/** A condition as the settings of a filter state it. */
export function stated({ column, test, value, upTo, values, ignoreCase }: Condition): JsonObject {
  return {
    column: column.name,
    test,
    ...(value !== null && { value }),
    ...(upTo !== null && { upTo }),
    ...(values.length > 0 && { values }),
    ...(ignoreCase && { ignoreCase }),
  };
}

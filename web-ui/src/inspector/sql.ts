import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { ColumnInfo } from "../connection/protocol";
import { typeName } from "../language/terms";
import { t } from "../language/translate";

const FUNCTIONS = [
  "abs(x)",
  "round(x, digits)",
  "floor(x)",
  "ceil(x)",
  "sqrt(x)",
  "ln(x)",
  "log10(x)",
  "exp(x)",
  "pow(x, y)",
  "sign(x)",
  "least(x, y)",
  "greatest(x, y)",
  "coalesce(value, otherwise)",
  "nullif(value, missing)",
  "if(condition, yes, no)",
  "lower(text)",
  "upper(text)",
  "trim(text)",
  "length(text)",
  "left(text, count)",
  "right(text, count)",
  "concat(text, more)",
  "substring(text, start, count)",
  "replace(text, old, new)",
  "contains(text, part)",
  "starts_with(text, part)",
  "split_part(text, separator, index)",
  "regexp_extract(text, pattern)",
  "year(date)",
  "month(date)",
  "day(date)",
  "dayofweek(date)",
  "hour(time)",
  "date_diff(unit, start, end)",
  "strftime(date, format)",
  "count(x)",
  "sum(x)",
  "avg(x)",
  "min(x)",
  "max(x)",
  "median(x)",
  "stddev(x)",
];

const KEYWORDS = [
  "SELECT",
  "FROM",
  "WHERE",
  "GROUP BY",
  "ORDER BY",
  "HAVING",
  "LIMIT",
  "DISTINCT",
  "JOIN",
  "ON",
  "AS",
  "AND",
  "OR",
  "NOT",
  "IN",
  "LIKE",
  "BETWEEN",
  "IS NULL",
  "IS NOT NULL",
  "CASE",
  "WHEN",
  "THEN",
  "ELSE",
  "END",
  "DESC",
];

const VOCABULARY: Completion[] = [
  ...FUNCTIONS.map((call) => {
    const [label = "", parameters = ""] = call.split(/[()]/);
    const template = `${label}(${parameters.replace(/\w+/g, "#{$&}")})`;
    return snippetCompletion(template, { label, detail: `(${parameters})`, type: "function" });
  }),
  ...KEYWORDS.map((label) => ({ label, type: "keyword", boost: -1 })),
];

/** A name in quotes is right whatever it is, even "order" or "Total (€)". */
export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

export function complete(
  context: CompletionContext,
  columns: ColumnInfo[],
): CompletionResult | null {
  const before = context.state.sliceDoc(0, context.pos);
  // What is left once all closed names and texts are taken away shows whether one is open.
  const unclosed = before
    .replace(/"[^"]*"|'[^']*'|(["'].*$)/gs, (_, open = "") => open)
    .match(/["'].*$/s)?.[0];
  if (unclosed?.startsWith("'")) return null;
  const word = unclosed?.slice(1) ?? before.match(/[\p{L}_][\p{L}\p{N}_]*$/u)?.[0] ?? "";
  if (!unclosed && !word && !context.explicit) return null;
  const ofColumns = { name: t("Columns"), rank: 0 };
  const ofLanguage = { name: t("Functions and words"), rank: 1 };
  const vocabulary = VOCABULARY.map((option) => ({ ...option, section: ofLanguage }));
  const names = columns.map<Completion>(({ name, type }) => ({
    label: name,
    detail: typeName(type),
    section: ofColumns,
    apply: (view, _, from, to) => {
      const closed = unclosed && view.state.sliceDoc(to, to + 1) === '"';
      const start = unclosed ? from - 1 : from;
      view.dispatch({
        changes: { from: start, to: closed ? to + 1 : to, insert: quoted(name) },
        selection: { anchor: start + quoted(name).length },
      });
    },
  }));
  return { from: context.pos - word.length, options: unclosed ? names : [...names, ...vocabulary] };
}

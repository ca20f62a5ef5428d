import type { Catalog } from "../flow/Catalog";
import { type FlowDocument, own } from "../flow/document";
import { duration, rowCount } from "../language/format";
import { locale, t } from "../language/translate";
import type { DataSource, RunEntry, RunState, Starter } from "./records";

export function stateName(state: RunState): string {
  return {
    queued: t("Queued"),
    running: t("Running"),
    done: t("Done"),
    failed: t("Failed"),
    invalid: t("Not ready"),
    cancelled: t("Stopped"),
    interrupted: t("Interrupted"),
    unreadable: t("Unreadable"),
  }[state];
}

export function starterName(starter: Starter): string {
  return { editor: t("Editor"), "command-line": t("Command line"), rest: "REST", unknown: "" }[
    starter
  ];
}

/** Making a format is slow, and a chart may need thousands of times. */
export function timeFormat(): (created: string) => string {
  const format = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "medium" });
  return (created) => format.format(new Date(created));
}

export const timeOf = ({ created }: RunEntry) => timeFormat()(created);

export const seconds = (count: number | null) => duration(Math.round(1000 * (count ?? 0)));

/** A node's title, with its id where another node has that title too. */
export function nodeName(document: FlowDocument, id: string, catalog: Catalog): string {
  const [outer = "", ...inner] = id.split("/");
  if (inner.length > 0) return [nodeName(document, outer, catalog), ...inner].join(" › ");
  const node = own(document.nodes, id);
  if (!node) return id;
  const title = catalog.title(node);
  const twins = Object.values(document.nodes).filter((other) => catalog.title(other) === title);
  return twins.length > 1 ? `${title} (${id})` : title;
}

export function describeData({ files, rows, fingerprint }: DataSource): string {
  return [...files, ...(rows === null ? [] : [rowCount(rows)]), fingerprint.slice(0, 8)].join(
    " · ",
  );
}

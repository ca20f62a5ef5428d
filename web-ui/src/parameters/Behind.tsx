import { type ReactNode, useMemo } from "react";
import type { Json } from "../connection/protocol";
import { useFlow, useForm } from "../editor/context";
import { own } from "../flow/document";
import { FormContext } from "../inspector/form";
import { partsOf } from "../tuning/space";

interface Props {
  /** The node that uses a component, or the empty text for the flow itself. */
  node: string;
  parameter: string;
  /** Gets the value that the setting behind takes while it is open. */
  children(inferred: Json): ReactNode;
}

/** Gives a parameter's field the columns and automatic values of the setting that it ends up in. */
export function Behind({ node, parameter, children }: Props) {
  const address = useFlow(({ outline }) => own(outline.behind, `${node}.${parameter}`));
  const [inner, setting] = partsOf(address ?? "");
  const form = useForm(inner);
  const context = useMemo(() => ({ node: inner, form }), [inner, form]);
  return (
    <FormContext value={context}>{children(own(form?.inferred, setting) ?? null)}</FormContext>
  );
}

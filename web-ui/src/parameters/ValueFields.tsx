import { type ReactNode, useRef, useState } from "react";
import { Message } from "../app/Message";
import type { Json } from "../connection/protocol";
import { server } from "../connection/server";
import { useFlow } from "../editor/context";
import { withKey } from "../flow/changes";
import { type JsonObject, own } from "../flow/document";
import { Field } from "../inspector/Field";
import { Behind } from "./Behind";

export interface Values {
  given: JsonObject;
  /** Why the server does not take what was typed last. */
  refusal?: { parameter: string; message: string };
  give(parameter: string, value: Json): void;
}

/** The values that the server plans with or, until it has taken them, those that were typed. */
export function useValues(): Values {
  const taken = useFlow(({ outline }) => outline.values);
  const [typed, setTyped] = useState<JsonObject>();
  const [refusal, setRefusal] = useState<Values["refusal"]>();
  const latest = useRef<JsonObject>(undefined);
  const given = typed ?? taken;
  const give = async (parameter: string, value: Json) => {
    // A refused value of another parameter must not hold this one up.
    const values = withKey(refusal ? taken : given, parameter, value);
    latest.current = values;
    setTyped(values);
    const message = await server.ask({ type: "GiveParameters", values }).then(
      () => undefined,
      (error: Error) => error.message,
    );
    if (latest.current !== values) return;
    setRefusal(message === undefined ? undefined : { parameter, message });
    if (message === undefined) setTyped(undefined);
  };
  return { given, refusal, give };
}

/** A field for the value of each of the flow's parameters. */
export function ValueFields({
  values: { given, refusal, give },
  tools,
}: {
  values: Values;
  tools?(parameter: string): ReactNode;
}) {
  const fields = useFlow(({ outline }) => outline.parameters);
  const declared = useFlow(({ document }) => document.parameters);
  return fields.map((field) => {
    const { name } = field;
    const declaration = own(declared, name);
    const fallback =
      declaration?.default ?? (own(given, name) === undefined ? field.fallback : null);
    const problem = refusal?.parameter === name && (
      <Message key={name} tone="problem">
        {refusal.message}
      </Message>
    );
    return (
      declaration && (
        <Behind key={name} node="" parameter={name}>
          {(inferred) => (
            <Field
              setting={{ ...field, fallback }}
              siblings={[]}
              stated={given}
              open={fallback ?? (declaration.type === "setting" ? inferred : null)}
              problems={problem ? [problem] : []}
              tools={tools?.(name)}
              onChange={(value) => give(name, value)}
            />
          )}
        </Behind>
      )
    );
  });
}

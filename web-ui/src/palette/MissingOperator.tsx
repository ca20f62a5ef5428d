import { Code } from "@mantine/core";
import { Message } from "../app/Message";
import { useNode } from "../editor/context";
import { t } from "../language/translate";

/** Stands in for the form of an operator that is not installed, and shows what the node keeps. */
export function MissingOperator({ node }: { node: string }) {
  const operator = useNode(node)?.operator ?? "";
  return (
    <>
      <Message tone="problem">
        {t(
          "The operator “{operator}” is not installed. The node keeps its settings and wires until its plugin is in the workspace's plugins folder.",
          { operator },
        )}
      </Message>
      <KeptSettings node={node} />
    </>
  );
}

export function KeptSettings({ node }: { node: string }) {
  const settings = useNode(node)?.settings;
  return (
    settings && (
      <Code block flex="none" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
        {JSON.stringify(settings, null, 2)}
      </Code>
    )
  );
}

import { Button, Center, Group, Loader, Stack, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Copy } from "../app/Copy";
import { showDialog } from "../app/dialogs";
import { Message } from "../app/Message";
import type { PythonScript } from "../connection/protocol";
import { askJson, flowAddress, saveBlob } from "../connection/transfers";
import { withoutSuffix } from "../flow/paths";
import { t } from "../language/translate";
import classes from "./Exporting.module.css";

/** The line below which the flow's own code stands, after the imports and helpers. */
const FLOW_MARK = "# --- The flow ---";

export function showPython(file: string): void {
  showDialog(t("Export as Python"), <PythonExport file={file} />, 880);
}

function PythonExport({ file }: { file: string }) {
  const { data, error } = useQuery({
    queryKey: ["python", file],
    queryFn: ({ signal }) => askJson<PythonScript>(`${flowAddress(file)}/python`, { signal }),
    gcTime: 0,
    retry: false,
  });
  if (error)
    return (
      <Message tone="failure">
        {t("The flow cannot be exported until this is put right.")} {error.message}
      </Message>
    );
  if (!data)
    return (
      <Center h={120}>
        <Loader size="sm" aria-label={t("Reading the data")} />
      </Center>
    );
  return <Script script={data} name={`${withoutSuffix(file)}_flow.py`} />;
}

function Script({ script, name }: { script: PythonScript; name: string }) {
  const leftOut = script.caveats.filter((caveat) => caveat.isLeftOut);
  const differences = script.caveats.filter((caveat) => !caveat.isLeftOut);
  const flowStart = script.text.indexOf(`\n${FLOW_MARK}\n`) + 1;
  return (
    <Stack gap="sm">
      <Text size="sm">
        {t("A script for pandas and scikit-learn that does what this flow does.")}
      </Text>
      <Caveats tone="problem" title={t("Not exported")} caveats={leftOut} />
      <Caveats tone="notice" title={t("Different in Python")} caveats={differences} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section className={classes.script} tabIndex={0} aria-label={t("Script")}>
        <pre>{script.text.slice(0, flowStart)}</pre>
        <pre ref={scrollTo}>{script.text.slice(flowStart)}</pre>
      </section>
      <Group justify="end" gap="xs">
        <Copy text={script.text} />
        <Button
          leftSection={<IconDownload size={14} />}
          onClick={() => saveBlob(new Blob([script.text], { type: "text/x-python" }), name)}
        >
          {t("Download the script")}
        </Button>
      </Group>
    </Stack>
  );
}

function scrollTo(code: HTMLElement | null): void {
  code?.parentElement?.scrollTo({ top: code.offsetTop });
}

interface CaveatsProps {
  tone: "problem" | "notice";
  title: string;
  caveats: PythonScript["caveats"];
}

function Caveats({ tone, title, caveats }: CaveatsProps) {
  if (caveats.length === 0) return null;
  return (
    <Message tone={tone}>
      <strong>{title}</strong>
      {caveats.map(({ node, message }) => (
        <span key={node + message} className={classes.caveat}>
          {node}: {message}
        </span>
      ))}
    </Message>
  );
}

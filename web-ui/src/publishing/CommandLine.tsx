import { Text } from "@mantine/core";
import { Copy } from "../app/Copy";
import { Card } from "../results/views/Card";
import classes from "./Publishing.module.css";

/** A command to copy into a terminal. */
export function CommandLine({ title, line, help }: { title: string; line: string; help: string }) {
  return (
    <Card title={title} tools={<Copy text={line} size="compact-xs" />}>
      <code className={classes.command}>{line}</code>
      <Text size="xs" c="dimmed" px={12} pb={10}>
        {help}
      </Text>
    </Card>
  );
}

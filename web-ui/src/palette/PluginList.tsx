import { Popover, UnstyledButton } from "@mantine/core";
import { IconAlertTriangleFilled, IconPuzzle } from "@tabler/icons-react";
import { Message } from "../app/Message";
import type { PluginInfo } from "../connection/protocol";
import { useCatalog } from "../connection/server";
import { t, translated } from "../language/translate";
import classes from "./PluginList.module.css";
import { usePlugins } from "./plugins";

/** A line in the palette, which opens to say what each jar adds, or why it is left out. */
export function PluginList() {
  const plugins = usePlugins((state) => state.plugins) ?? [];
  if (plugins.length === 0) return null;
  const refused = plugins.filter(({ problem }) => problem !== null).length;
  return (
    <Popover position="right-start" width={360} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <UnstyledButton className={classes.line}>
          <IconPuzzle size={16} aria-hidden />
          {t("Plugins")}
          {refused > 0 ? (
            <span data-refused>
              <IconAlertTriangleFilled size={14} aria-hidden />
              {t("{count} left out", { count: refused })}
            </span>
          ) : (
            <span>{plugins.length}</span>
          )}
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown className={classes.list}>
        <dl>
          {plugins.map((plugin) => (
            <Jar key={plugin.jar} plugin={plugin} />
          ))}
        </dl>
      </Popover.Dropdown>
    </Popover>
  );
}

function Jar({ plugin: { jar, operators, problem } }: { plugin: PluginInfo }) {
  const catalog = useCatalog();
  const titles = operators.map((id) => translated(catalog.find(id)?.title ?? id)).join(", ");
  return (
    <>
      <dt>{jar}</dt>
      <dd>
        {problem === null ? (
          titles || t("It has no class with @Describe, and so adds no operator.")
        ) : (
          <Message tone="problem">{problem}</Message>
        )}
      </dd>
    </>
  );
}

import equal from "fast-deep-equal";
import { create } from "zustand";
import { inform, warn } from "../app/notify";
import type { PluginInfo } from "../connection/protocol";
import { server } from "../connection/server";
import { t } from "../language/translate";

/** The jars in the workspace's plugins folder, once the server has named them. */
export const usePlugins = create<{ plugins?: PluginInfo[] }>(() => ({}));

server.listen((event) => {
  if (event.type !== "Welcome") return;
  const before = usePlugins.getState().plugins;
  usePlugins.setState({ plugins: event.plugins });
  for (const plugin of event.plugins) {
    if (before && !before.some((known) => equal(known, plugin))) announce(plugin);
  }
});

function announce({ jar, problem }: PluginInfo): void {
  if (problem === null) inform(t("The plugin {jar} is loaded.", { jar }));
  else warn(`${t("The plugin {jar} is left out.", { jar })} ${problem}`);
}

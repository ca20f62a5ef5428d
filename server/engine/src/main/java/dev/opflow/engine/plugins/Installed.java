package dev.opflow.engine.plugins;

import dev.opflow.engine.catalog.Catalog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that is installed at one time: the operators, and the jars in the order of their names. */
public record Installed(Catalog catalog, List<PluginInfo> plugins) {
  /** Why jars are left out, by file name. */
  public Map<String, String> refusals() {
    Map<String, String> refusals = new LinkedHashMap<>();
    plugins.forEach(
        plugin -> plugin.problem().ifPresent(problem -> refusals.put(plugin.jar(), problem)));
    return refusals;
  }
}

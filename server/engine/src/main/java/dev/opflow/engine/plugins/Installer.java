package dev.opflow.engine.plugins;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.ProblemException;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.ContextLoader;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.catalog.Plugin;
import dev.opflow.engine.catalog.Translations;
import dev.opflow.engine.files.FaultLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Adds plugins to the built-in operators, one by one. One that fails leaves the others standing.
 */
final class Installer {
  private final FaultLog faults;
  private final List<PluginInfo> plugins = new ArrayList<>();
  private final Map<String, String> jarsById = new HashMap<>();
  private Catalog catalog;

  Installer(Catalog builtIn, FaultLog faults) {
    this.catalog = builtIn;
    this.faults = faults;
  }

  /**
   * Adds what a jar holds, and lists it with that remark. Nothing that it throws gets past this.
   */
  void add(String name, PluginJar jar, Optional<String> remark) {
    try (ContextLoader _ = new ContextLoader(jar)) {
      Plugin plugin = jar.plugin();
      plugin.operators().forEach(this::checkId);
      Catalog extended = catalog.with(plugin);
      List<Definition> changed = extended.all().stream().filter(this::offersMore).toList();
      // A faulty declaration or translation must show now, not while the palette is drawn.
      changed.forEach(OperatorInfo::of);
      Translations.all(changed);
      catalog = extended;
      plugin.operators().forEach(operator -> jarsById.put(idOf(operator), name));
      plugins.add(
          new PluginInfo(
              name, jar.digest(), changed.stream().map(Definition::id).toList(), remark));
    } catch (Throwable failure) {
      refuse(name, explain(name, failure));
    }
  }

  void refuse(String name, String reason) {
    plugins.add(new PluginInfo(name, "", List.of(), Optional.of(reason)));
  }

  Installed installed() {
    return new Installed(catalog, List.copyOf(plugins));
  }

  /** Whether the operator is new, or has gained a choice. */
  private boolean offersMore(Definition definition) {
    return catalog
        .find(definition.id())
        .filter(known -> known.variants().equals(definition.variants()))
        .isEmpty();
  }

  private void checkId(Operator<?> operator) {
    String id = idOf(operator);
    if (!id.matches(Definition.ID_PATTERN)) {
      throw new ProblemException(
          "The id \"%s\" must be lower-case words joined by hyphens, as in \"my-operator\"."
              .formatted(id));
    } else if (jarsById.containsKey(id)) {
      throw new ProblemException(
          "The id \"%s\" is taken by %s. If they are two versions of one plugin, remove the older."
              .formatted(id, jarsById.get(id)));
    } else if (catalog.find(id).isPresent()) {
      throw new ProblemException("The id \"%s\" is taken by a built-in operator.".formatted(id));
    }
  }

  private static String idOf(Operator<?> operator) {
    return operator.getClass().getAnnotation(Describe.class).id();
  }

  private String explain(String name, Throwable failure) {
    return switch (ExceptionUtils.getRootCause(failure)) {
      case ProblemException problem -> problem.getMessage();
      case UnsupportedClassVersionError _ ->
          "It was built for a newer Java than %d.".formatted(Runtime.version().feature());
      case ClassNotFoundException missing -> FaultLog.lacking(missing);
      case Throwable cause ->
          "It failed to start: %s.%s"
              .formatted(
                  requireNonNullElse(cause.getMessage(), "no reason given")
                      .replaceFirst("\\.$", ""),
                  faults.record("The plugin " + name, failure));
    };
  }
}

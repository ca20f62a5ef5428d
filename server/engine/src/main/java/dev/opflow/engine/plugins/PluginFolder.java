package dev.opflow.engine.plugins;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows the jars in the plugins folder, as they come, change and go. */
public final class PluginFolder implements AutoCloseable {
  /** Rises when the API gains something that an older Opflow lacks. */
  public static final int API_VERSION = 1;

  private final Catalog builtIn;
  private final FlowResources resources;
  private final JarCopies copies;
  private final FaultLog faults;
  private final List<Runnable> forgetters = new ArrayList<>(List.of(Json.MAPPER::clearCaches));

  private Map<String, Sighting> sightings = Map.of();
  private Installed installed;
  private Codec codec;

  /**
   * A file at the last look. One that is incomplete has a problem, and the jar that it had before.
   *
   * @param digest of the file, or empty if it could not be read
   */
  private record Sighting(String digest, Optional<PluginJar> jar, Optional<String> problem) {}

  /** The built-in operators, and the workspace's plugins. */
  public PluginFolder(Catalog builtIn, Workspace workspace, Access access, FaultLog faults) {
    this.builtIn = builtIn;
    this.resources = new FlowResources(workspace, access, workspace.root());
    this.copies = new JarCopies(resources, workspace.internal().resolve("plugins"));
    this.faults = faults;
    this.installed = new Installed(builtIn, List.of());
    this.codec = new Codec(builtIn);
  }

  /** Has a cache emptied whenever a jar goes out of use, since it would keep that jar's classes. */
  public synchronized void whenRetired(Runnable forget) {
    forgetters.add(forget);
  }

  /** The codec for the records of a catalog, which may be from before the latest change. */
  public synchronized Codec codec(Catalog catalog) {
    return catalog.equals(installed.catalog()) ? codec : new Codec(catalog);
  }

  /** The private copy of each jar that was in use at the last look. */
  public synchronized List<Path> copiesOfJars() {
    return jarsOf(sightings).stream().map(PluginJar::file).toList();
  }

  /** Looks at the folder again. While no jar changes, the answer is the very same object. */
  public synchronized Installed refreshed() {
    Map<String, Sighting> current = new LinkedHashMap<>();
    for (Path file : resources.pluginJars()) {
      String name = file.getFileName().toString();
      if (!name.startsWith(".")) { // macOS leaves such files beside those that it copies.
        current.put(name, look(file, Optional.ofNullable(sightings.get(name))));
      }
    }
    if (!current.equals(sightings)) {
      boolean retired = !jarsOf(current).containsAll(jarsOf(sightings));
      sightings = current;
      installed = install();
      codec = new Codec(installed.catalog());
      if (retired) {
        forgetters.forEach(Runnable::run);
      }
    }
    return installed;
  }

  @Override
  public synchronized void close() {
    copies.close();
  }

  private Sighting look(Path file, Optional<Sighting> before) {
    String digest = "";
    try {
      digest = copies.digest(file);
      return before.isPresent() && before.get().digest().equals(digest)
          ? before.get()
          : new Sighting(digest, Optional.of(copies.open(file, digest)), Optional.empty());
    } catch (JarCopies.IncompleteException incomplete) {
      return new Sighting(
          digest, before.flatMap(Sighting::jar), Optional.ofNullable(incomplete.getMessage()));
    } catch (ProblemException unfit) {
      return new Sighting(digest, Optional.empty(), Optional.of(unfit.getMessage()));
    }
  }

  private Installed install() {
    Installer installer = new Installer(builtIn, faults);
    sightings.forEach(
        (name, sighting) ->
            sighting
                .jar()
                .ifPresentOrElse(
                    jar ->
                        installer.add(
                            name,
                            jar,
                            sighting
                                .problem()
                                .map("%s Its earlier version stays in use."::formatted)),
                    () -> installer.refuse(name, sighting.problem().orElseThrow())));
    return installer.installed();
  }

  private static List<PluginJar> jarsOf(Map<String, Sighting> sightings) {
    return sightings.values().stream().flatMap(sighting -> sighting.jar().stream()).toList();
  }
}

package dev.opflow.engine.plugins;

import dev.opflow.api.plain.Fingerprint;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.catalog.Translations;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.files.FileFailure;
import dev.opflow.engine.files.FlowResources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Follows the jars in the plugins folder. One that cannot be used leaves the others standing. */
public final class PluginFolder implements AutoCloseable {
  private final Catalog builtIn;
  private final FlowResources resources;
  private final FaultLog faults;

  /** Replaced jars stay open, since a run under way or a cached result may still use their code. */
  private final Map<String, PluginJar> byDigest = new HashMap<>();

  private List<Stamp> stamps = List.of();
  private Installed installed;
  private @Nullable Codec codec;

  /**
   * All that is installed at one time.
   *
   * @param refusals why jars are left out, by file name
   */
  public record Installed(Catalog catalog, Map<String, String> refusals) {}

  private record Stamp(Path jar, long size, long modified) {
    static Stamp of(Path jar) {
      return new Stamp(jar, jar.toFile().length(), jar.toFile().lastModified());
    }
  }

  /** The built-in operators and the plugins of those resources, which this takes over. */
  public PluginFolder(Catalog builtIn, FlowResources resources, FaultLog faults) {
    this.builtIn = builtIn;
    this.resources = resources;
    this.faults = faults;
    this.installed = new Installed(builtIn, Map.of());
  }

  /** The codec for what was installed at the last look. Making one loads every stored record. */
  public synchronized Codec codec() {
    if (codec == null) {
      codec = new Codec(installed.catalog());
    }
    return codec;
  }

  /** Looks at the folder again. While no jar changes, the answer is the very same object. */
  public synchronized Installed refreshed() {
    List<Stamp> current = resources.pluginJars().stream().map(Stamp::of).toList();
    if (!current.equals(stamps)) {
      stamps = current;
      codec = null;
      installed = install(current.stream().map(Stamp::jar).toList());
    }
    return installed;
  }

  @Override
  public synchronized void close() {
    byDigest.values().forEach(PluginJar::close);
    resources.close();
  }

  private Installed install(List<Path> jars) {
    Catalog catalog = builtIn;
    Map<String, String> refusals = new LinkedHashMap<>();
    for (Path jar : jars) {
      try {
        Catalog extended = catalog.with(open(jar).plugin());
        // A faulty declaration or translation must show now, not while the palette is drawn.
        extended.all().forEach(OperatorInfo::of);
        Translations.all(extended.all());
        catalog = extended;
      } catch (ZipException _) {
        refusals.put(jar.getFileName().toString(), "It is not a jar, or not a whole one.");
      } catch (IOException failure) {
        refusals.put(
            jar.getFileName().toString(),
            "It cannot be read: %s.".formatted(FileFailure.reason(failure)));
      } catch (RuntimeException | LinkageError | ReflectiveOperationException failure) {
        refusals.put(jar.getFileName().toString(), explain(failure));
      }
    }
    return new Installed(catalog, refusals);
  }

  /** Classes load on first use, so they come from a copy, which nobody replaces meanwhile. */
  private PluginJar open(Path jar) throws IOException {
    byte[] content = Files.readAllBytes(jar);
    String digest = Fingerprint.of(content);
    PluginJar opened = byDigest.get(digest);
    if (opened == null) {
      opened =
          new PluginJar(
              Files.write(resources.scratchFolder().resolve(digest + ".jar"), content), digest);
      byDigest.put(digest, opened);
    }
    return opened;
  }

  private String explain(Throwable failure) {
    return switch (failure) {
      case UnsupportedClassVersionError _ ->
          "It was built for a newer Java than %d.".formatted(Runtime.version().feature());
      case NoClassDefFoundError missing ->
          "It needs %s, which is neither in its jar nor in Opflow's API."
              .formatted(String.valueOf(missing.getMessage()).replace('/', '.'));
      default -> faults.explain("It", failure).getMessage();
    };
  }
}

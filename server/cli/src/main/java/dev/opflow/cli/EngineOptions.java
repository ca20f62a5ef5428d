package dev.opflow.cli;

import dev.opflow.api.memory.Memory;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.outcome.TextTable;
import dev.opflow.engine.overflow.OverflowFiles;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that run flows. */
final class EngineOptions {
  @Mixin private final ThreadsOption threads = new ThreadsOption();

  @Option(names = "--no-cache", description = "Run every node, and keep no results.")
  private boolean noCache;

  @Option(
      names = "--cache-size",
      paramLabel = "MB",
      converter = Megabytes.class,
      description = "The most disk space that kept results may take (default: 4096).")
  private long cacheBytes = Engine.DEFAULT_CACHE_BYTES;

  @Option(
      names = "--memory-size",
      paramLabel = "MB",
      converter = Megabytes.class,
      description =
          "The memory that tables may take before they move to disk (default: a third of the heap).")
  private long memoryBytes = Memory.DEFAULT_BUDGET;

  @Option(
      names = "--temporary-size",
      paramLabel = "MB",
      converter = Megabytes.class,
      description =
          "The most disk space for tables that do not fit in memory (default: all but 1 GB of what is free).")
  private long temporaryBytes = Long.MAX_VALUE;

  Engine start(Workspace workspace, Access access) {
    Memory.get().overflowTo(new OverflowFiles(workspace.scratch(), temporaryBytes), memoryBytes);
    return new Engine(
        Installation.operators(), workspace, access, threads.count(), noCache ? 0 : cacheBytes);
  }

  /** An engine for a command that runs nothing. */
  static Engine forPlanning(Workspace workspace) {
    return new EngineOptions().start(workspace, Access.ANYWHERE);
  }

  static void nameRefusedPlugins(Engine engine, PrintWriter err) {
    engine
        .refusedPlugins()
        .forEach(
            (jar, reason) ->
                err.println(
                    TextTable.printable("The plugin %s is left out. %s".formatted(jar, reason))));
  }

  /** Gives bytes. */
  static final class Megabytes implements CommandLine.ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return (long) WholeNumber.read(text, 1, 999_999_999) << 20;
    }
  }
}

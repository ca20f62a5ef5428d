package dev.opflow.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.cluster.SparkConnector;
import dev.opflow.engine.files.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A Spark master and two workers on loopback, each a process of its own. */
final class RealCluster implements AutoCloseable {
  static final Path PROJECT = Path.of("../..").toAbsolutePath().normalize();

  private static final String EXECUTOR_OPTIONS =
      "-XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:CompilerDirectivesFile=\"%s\""
          .formatted(Path.of("src/test/resources/compiler-directives").toAbsolutePath());

  private final Path folder;
  private final Process script;
  private final String master;

  RealCluster(Path folder) throws IOException {
    this.folder = folder;
    this.script =
        new ProcessBuilder(
                PROJECT.resolve("scripts/spark-cluster").toString(),
                folder.resolve("home").toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    layOutJars();
    this.master = script.inputReader(UTF_8).readLine();
    assertThat(master).startsWith("spark://127.0.0.1:");
  }

  /** A link that waits for both workers. */
  ClusterLink link(Workspace workspace) {
    return link(master, workspace);
  }

  ClusterLink link(String address, Workspace workspace) {
    return SparkConnector.link(
        address,
        Map.of("spark.cores.max", "2", "spark.executor.extraJavaOptions", EXECUTOR_OPTIONS),
        folder.resolve("spark"),
        folder.resolve("application"),
        workspace);
  }

  /** The processes that run tasks. */
  List<ProcessHandle> executors() {
    return script.children().flatMap(ProcessHandle::children).toList();
  }

  /** Ends a worker and its executor without a warning, as a power cut would. */
  void killOneWorker() {
    ProcessHandle executor = executors().getFirst();
    executor.parent().orElseThrow().destroyForcibly();
    executor.destroyForcibly();
  }

  @Override
  public void close() {
    List<ProcessHandle> started = script.descendants().toList();
    script.destroyForcibly();
    started.forEach(ProcessHandle::destroyForcibly);
    started.forEach(process -> process.onExit().join());
  }

  /** The two folders that an installation has. */
  private void layOutJars() throws IOException {
    for (Path jar : entries(Files.readString(PROJECT.resolve("server/spark/target/classpath")))) {
      place(jar, "spark");
    }
    for (Path entry : entries(System.getProperty("java.class.path"))) {
      place(entry, entry.startsWith(PROJECT.resolve("server/spark")) ? "spark" : "application");
    }
  }

  /** Before Maven's package phase, a module is a folder of classes. */
  private void place(Path entry, String name) throws IOException {
    Path into = Files.createDirectories(folder.resolve(name));
    if (Files.isRegularFile(entry)) {
      Files.createSymbolicLink(into.resolve(entry.getFileName()), entry);
    } else if (Files.isDirectory(entry)) {
      Path jar =
          into.resolve(
              "opflow-%s-%s.jar"
                  .formatted(entry.getParent().getParent().getFileName(), entry.getFileName()));
      int status =
          ToolProvider.findFirst("jar")
              .orElseThrow()
              .run(System.out, System.err, "c0f", jar.toString(), "-C", entry.toString(), ".");
      assertThat(status).isZero();
    }
  }

  private static List<Path> entries(String classPath) {
    return Stream.of(classPath.split(File.pathSeparator)).map(Path::of).toList();
  }
}

package dev.opflow.data.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Operator;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A real PostgreSQL of the tests' own, in a temporary folder and on a free loopback port. */
final class TemporaryPostgres implements AutoCloseable {
  /** A test cannot set an environment variable, so the password is the value of one that is set. */
  static final String PASSWORD_VARIABLE = "PATH";

  private static final String USER = "tester";

  /** PostgreSQL refuses to run as root. */
  private static final List<String> UNPRIVILEGED =
      System.getProperty("user.name").equals("root")
          ? List.of("runuser", "-u", "nobody", "--")
          : List.of();

  private final Path programs = programs();
  private final Path folder;
  private final int port = freePort();

  TemporaryPostgres(Path folder) throws IOException {
    this.folder = folder;
    if (!UNPRIVILEGED.isEmpty()) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
    }
    Path password = Files.writeString(folder.resolve("password"), System.getenv(PASSWORD_VARIABLE));
    Files.setPosixFilePermissions(password, PosixFilePermissions.fromString("rw-r--r--"));
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        USER,
        "--pwfile=password",
        "-A",
        "scram-sha-256",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    String options =
        "-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c timezone=Asia/Shanghai"
            .formatted(port);
    run("pg_ctl", "start", "-D", "data", "-l", "server.log", "-w", "-o", options);
  }

  /** A loopback port on which nothing listened a moment ago. */
  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** An operator with the settings that lead here. */
  Trial trial(Operator<?> operator) {
    return Trial.of(operator)
        .settings(
            "{host: '127.0.0.1', port: %d, database: 'postgres', user: '%s', passwordVariable: '%s'}"
                .formatted(port, USER, PASSWORD_VARIABLE));
  }

  void execute(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:%d/postgres".formatted(port),
                USER,
                System.getenv(PASSWORD_VARIABLE));
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(UNPRIVILEGED);
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Path log = folder.resolve(program + ".log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(process.onExit().join().exitValue())
        .as("%s: %s", program, Files.readString(log))
        .isZero();
  }

  private static Path programs() throws IOException {
    List<Path> places =
        new ArrayList<>(Stream.of(System.getenv("PATH").split(":")).map(Path::of).toList());
    Path versions = Path.of("/usr/lib/postgresql");
    if (Files.isDirectory(versions)) {
      try (Stream<Path> installed = Files.list(versions)) {
        installed
            .sorted(Comparator.reverseOrder())
            .forEach(version -> places.add(version.resolve("bin")));
      }
    }
    return places.stream()
        .filter(place -> Files.isExecutable(place.resolve("initdb")))
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    "These tests need PostgreSQL's initdb, which ./verify installs."));
  }
}

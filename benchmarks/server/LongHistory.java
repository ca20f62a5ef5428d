import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Times the requests of the editor's history, in a fresh server whose iris flow has had many runs.
 *
 * <p>From the project's folder: {@code java benchmarks/server/LongHistory.java 10000}
 */
final class LongHistory {
  private static final int TIMED_REQUESTS = 21;
  private static final String TOKEN = "benchmark";
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  static void main(String[] arguments) throws Exception {
    Path target = Files.createDirectories(Path.of("benchmarks", "server", "target"));
    Path workspace = Files.createTempDirectory(target, "history");
    Files.copy(
        Path.of("flows/data/iris.csv"),
        Files.createDirectories(workspace.resolve("data")).resolve("iris.csv"));
    Path flow = Files.copy(Path.of("flows/iris.flow.json"), workspace.resolve("iris.flow.json"));
    opflow(workspace, "run", flow.toString()).waitFor();
    String id = multiply(workspace.resolve(".opflow/history"), Integer.parseInt(arguments[0]));

    Process server = opflow(workspace, "serve", "--port", "0");
    try {
      URI address = URI.create(server.inputReader().readLine());
      millisOf(address.resolve("/api/session"));
      report(address.resolve("/v1/runs?flow=iris.flow.json"));
      report(address.resolve("/v1/runs/" + id + "/record"));
      report(address.resolve("/v1/trend?flow=iris.flow.json"));
    } finally {
      server.destroy();
    }
  }

  private static Process opflow(Path workspace, String... words) throws IOException {
    ProcessBuilder command = new ProcessBuilder("./opflow");
    command.command().addAll(Arrays.asList(words));
    command.command().add("--workspace=" + workspace);
    command.environment().put("OPFLOW_TOKEN", TOKEN);
    return command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** Copies the one record under other ids, and gives its own. */
  private static String multiply(Path history, int count) throws IOException {
    Path original;
    try (Stream<Path> files = Files.list(history)) {
      original = files.findAny().orElseThrow();
    }
    String name = original.getFileName().toString();
    String id = name.substring(0, name.indexOf('.'));
    String record;
    try (InputStream in = new GZIPInputStream(Files.newInputStream(original))) {
      record = new String(in.readAllBytes(), UTF_8);
    }
    for (int copy = 1; copy < count; copy++) {
      String other = "20260101-000000-%06d-0000".formatted(copy);
      Path file = history.resolve(name.replace(id, other));
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
        out.write(record.replace(id, other).getBytes(UTF_8));
      }
    }
    System.out.printf("%d records of %d bytes%n", count, Files.size(original));
    return id;
  }

  private static void report(URI address) throws Exception {
    double first = millisOf(address);
    double[] later = new double[TIMED_REQUESTS];
    for (int request = 0; request < later.length; request++) {
      later[request] = millisOf(address);
    }
    Arrays.sort(later);
    System.out.printf(
        "%s: first %.0f ms, then a median of %.0f ms%n",
        address.getPath(), first, later[TIMED_REQUESTS / 2]);
  }

  private static double millisOf(URI address) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(address).header("Authorization", "Bearer " + TOKEN).build();
    long start = System.nanoTime();
    HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() >= 300) {
      throw new IllegalStateException(response.body());
    }
    return (System.nanoTime() - start) / 1e6;
  }
}

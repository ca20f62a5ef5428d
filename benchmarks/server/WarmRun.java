import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Times example flows in a running server, from the request to run until the status that says that
 * the run has ended. Each run has a new seed, so no node finds a result in the cache.
 *
 * <p>From the project's folder: {@code java benchmarks/server/WarmRun.java iris wine}
 */
final class WarmRun implements WebSocket.Listener {
  private static final int WARM_UP_RUNS = 10;
  private static final int TIMED_RUNS = 31;
  private static final String TOKEN = "benchmark";

  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final StringBuilder partial = new StringBuilder();
  private final WebSocket socket;
  private int calls;

  private WarmRun(int port) {
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .header("Authorization", "Bearer " + TOKEN)
            .buildAsync(URI.create("ws://127.0.0.1:%d/ws".formatted(port)), this)
            .join();
  }

  static void main(String[] flows) throws Exception {
    Path target = Files.createDirectories(Path.of("benchmarks", "server", "target"));
    Path workspace = Files.createTempDirectory(target, "run").resolve("workspace");
    ProcessBuilder command =
        new ProcessBuilder("./opflow", "serve", "--port", "0", "--workspace", workspace.toString());
    command.environment().put("OPFLOW_TOKEN", TOKEN);
    Process server = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      WarmRun client = new WarmRun(URI.create(server.inputReader().readLine()).getPort());
      for (String flow : flows) {
        client.report(flow);
      }
    } finally {
      server.destroy();
    }
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
    partial.append(text);
    if (last) {
      messages.add(partial.toString());
      partial.setLength(0);
    }
    return WebSocket.Listener.super.onText(from, text, last);
  }

  private void report(String flow) throws InterruptedException {
    call("'type': 'Open', 'file': '%s.flow.json', 'client': 'benchmark'".formatted(flow));
    double[] millis = new double[WARM_UP_RUNS + TIMED_RUNS];
    for (int run = 0; run < millis.length; run++) {
      millis[run] = millisOfOneRun();
    }
    double[] warm = Arrays.stream(millis).skip(WARM_UP_RUNS).sorted().toArray();
    System.out.printf(
        "%s: first run %.0f ms; once warm, median %.0f ms and slowest %.0f ms%n",
        flow, millis[0], warm[TIMED_RUNS / 2], warm[TIMED_RUNS - 1]);
  }

  private double millisOfOneRun() throws InterruptedException {
    call(
        "'type': 'Edit', 'sequence': %1$d, 'changes': [{'path': ['seed'], 'value': %1$d}]"
            .formatted(1000 + calls));
    await("\"type\":\"Edited\"");
    long start = System.nanoTime();
    call("'type': 'Start', 'targets': []");
    await("\"running\":true");
    await("\"running\":false");
    return (System.nanoTime() - start) / 1e6;
  }

  private void call(String request) {
    String message = "{'id': %d, 'request': {%s}}".formatted(++calls, request);
    socket.sendText(message.replace('\'', '"'), true).join();
  }

  private void await(String wanted) throws InterruptedException {
    String message;
    do {
      message = messages.take();
      if (message.contains("\"type\":\"Refusal\"") || message.contains("\"state\":\"failed\"")) {
        throw new IllegalStateException(message);
      }
    } while (!message.contains(wanted));
  }
}

package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.history.History;
import dev.opflow.engine.history.RunEntry;
import dev.opflow.engine.history.RunState;
import dev.opflow.engine.history.Starter;
import dev.opflow.engine.json.Json;
import dev.opflow.testkit.PretendCluster;
import dev.opflow.web.Server;
import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code run --server} against a real server, beside the same call without it. */
@Timeout(120)
class RemoteRunTest extends Terminal {
  private static final String TOKEN = "open sesame+1";
  private static final List<String> ENDLESS =
      List.of(
          "--set", "learn.solver=adam",
          "--set", "learn.maxIterations=100000",
          "--set", "learn.batchSize=1",
          "--set", "learn.tolerance=0");

  private Engine engine;
  private Server server;
  private Path iris;

  @BeforeEach
  void startServer() throws IOException {
    Workspace workspace = new Workspace(folder.resolve("served"));
    engine =
        new Engine(Catalog.installed(), workspace, Access.confinedTo(workspace, List.of()), 2, 0);
    Files.createDirectories(folder.resolve("editor/assets"));
    file("editor/report.html", "<!--data-->");
    server =
        new Server(
            engine,
            new Server.Options(
                "127.0.0.1",
                0,
                TOKEN,
                folder.resolve("editor"),
                PROJECT.resolve("flows"),
                Optional.of(new PretendCluster(2).link())));
    iris = workspace.root().resolve("iris.flow.json");
  }

  @AfterEach
  void stopServer() {
    server.close();
    engine.close();
  }

  @ParameterizedTest
  @CsvSource({
    "0, learn.hidden=[4]",
    "1, learn.solver=sgd learn.learningRate=1e30",
    "2, split.test=7",
    "2, splat.test=0.3"
  })
  void theOutputAndTheStatusAreThoseOfALocalRun(int status, String settings) {
    for (List<String> form : List.of(List.<String>of(), List.of("--json"))) {
      List<Object> call = new ArrayList<>(List.of("run", iris));
      Stream.of(settings.split(" ", -1)).forEach(setting -> call.add("--set=" + setting));
      call.addAll(form);

      Answer local = opflow(Stream.concat(call.stream(), Stream.of("--no-cache")).toArray());
      Answer remote =
          opflow(Stream.concat(call.stream(), Stream.of("--server", server.address())).toArray());

      assertThat(local.status()).isEqualTo(status);
      assertThat(withoutTimes(remote)).isEqualTo(withoutTimes(local));
    }
  }

  @Test
  void theServersClusterIsAskedForAndNeverNamed() throws InterruptedException, IOException {
    Path flow =
        file(
            "served/iris.flow.json",
            """
            {"format": 1, "nodes": {
              "read": {"operator": "read-file", "settings": {"path": "data/iris.csv"}}}}
            """);

    Answer answer = opflow("run", flow, "--server", server.address(), "--on-cluster");

    assertThat(answer.status()).as(answer.toString()).isZero();
    assertThat(latestRun().cluster()).contains("pretend");
    assertThat(opflow("run", flow, "--server", server.address(), "--spark-conf", "a=b").err())
        .contains("--spark-conf has no effect with --server", "--on-cluster");
    assertThat(opflow("run", flow, "--on-cluster").err()).contains("needs --server");
  }

  @Test
  void aBareNameIsOneOfTheServersFlowsAndAReportIsFetched() throws InterruptedException {
    Path report = folder.resolve("reports/iris.html");

    Answer answer =
        opflow("run", "iris.flow.json", "--server", server.address(), "--report", report);

    assertThat(answer.status()).as(answer.toString()).isZero();
    assertThat(report).content(UTF_8).contains("Iris species");
    assertThat(latestRun().startedBy()).isEqualTo(Starter.COMMAND_LINE);
    assertThat(opflow("run", "absent.flow.json", "--server", server.address()))
        .extracting(Answer::status, Answer::out)
        .containsExactly(
            2,
            "The flow has 1 problem:%n  There is no flow file \"absent.flow.json\".%n".formatted());
  }

  @Test
  void aFlowFromElsewhereIsSentAndToldWhereItsPathsStart() throws IOException {
    Path mine =
        file(
            "mine.flow.json",
            """
            {"format": 1, "parameters": {"file": {"type": "file"}},
             "nodes": {"read": {"operator": "read-file", "settings": {"path": {"$parameter": "file"}}}}}
            """);

    Answer answer =
        opflow("run", mine, "--param", "file=data/iris.csv", "--server", server.address());

    assertThat(answer.out()).contains("150 rows");
    assertThat(answer.err()).contains("start at the server's workspace");
  }

  @Test
  void whatGoesWrongIsNamedWithoutTheToken() {
    String address = server.address().toString();
    Answer wrongToken = opflow("run", iris, "--json", "--server", address + "sesame");
    Answer malformed = opflow("run", iris, "--json", "--server", "sesame " + address);
    Answer threads = opflow("run", iris, "--server", address, "--threads", 1);
    server.close();
    Answer down = opflow("run", iris, "--json", "--server", address);

    assertThat(List.of(wrongToken, malformed, threads, down))
        .allSatisfy(answer -> assertThat(answer.toString()).doesNotContain("sesame"))
        .extracting(Answer::status)
        .containsExactly(2, 2, 2, 1);
    assertThat(wrongToken.json().at("/problems/0/message").asString())
        .contains("refuses the token");
    assertThat(malformed.json().at("/problems/0/message").asString()).contains("takes an address");
    assertThat(threads.err()).contains("--threads", "opflow serve");
    assertThat(down.json().at("/problems/0/message").asString()).contains("nothing listens there");
  }

  @Test
  void theAddressesTokenComesBeforeTheVariables() {
    String query = "?token=" + URLEncoder.encode(TOKEN, UTF_8);

    assertThat(ServerAddress.parse("https://[::1]:8/lab/" + query, "other"))
        .isEqualTo(new ServerAddress("https://[::1]:8/lab", TOKEN));
    assertThat(ServerAddress.parse("http://localhost", "other").token()).isEqualTo("other");
    assertThatThrownBy(() -> ServerAddress.parse("http://localhost", null))
        .hasMessageContaining("OPFLOW_TOKEN");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It ends a process without a signal")
  void anInterruptStopsTheRunAndStillTellsOfIt(boolean onServer) throws Exception {
    Path output = folder.resolve("output.json");
    List<Object> call =
        new ArrayList<>(List.of("run", iris, "--json", "--workspace", iris.getParent()));
    call.addAll(ENDLESS);
    call.addAll(onServer ? List.of("--server", "http://127.0.0.1:" + server.port()) : List.of());
    ProcessBuilder builder =
        Program.of(List.of(Program.QUICK_START), Main.class, call.toArray())
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("OPFLOW_TOKEN", TOKEN);
    Process process = builder.start();
    try {
      while (runs().stream().noneMatch(run -> run.state() == RunState.RUNNING)) {
        assertThat(process.isAlive()).isTrue();
        Thread.sleep(20);
      }

      process.destroy();

      assertThat(process.waitFor()).as("128 + SIGTERM").isEqualTo(143);
      assertThat(Json.MAPPER.readTree(output).get("status").asString()).isEqualTo("failed");
      assertThat(latestRun().state()).isEqualTo(RunState.CANCELLED);
    } finally {
      process.destroyForcibly();
    }
  }

  private List<RunEntry> runs() {
    try (History history = new History(engine)) {
      return history.list(Optional.of("iris.flow.json"), Optional.empty(), 1).runs();
    }
  }

  /** The server writes its records in the background. */
  private RunEntry latestRun() throws InterruptedException {
    List<RunEntry> runs = runs();
    while (runs.isEmpty() || runs.getFirst().state().isUnderWay()) {
      Thread.sleep(20);
      runs = runs();
    }
    return runs.getFirst();
  }

  private static Answer withoutTimes(Answer answer) {
    String out =
        answer.out().replaceAll("(\"seconds\": |done in )[\\d.E-]+", "$1").replaceAll(" +", " ");
    return new Answer(answer.status(), out, answer.err());
  }
}

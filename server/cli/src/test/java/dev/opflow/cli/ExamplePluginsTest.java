package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Operator;
import dev.opflow.api.table.Table;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunListener;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.PluginSources;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import dev.opflow.web.Server;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The manual's transform and learner, as real jars, do all that built-in operators do. */
class ExamplePluginsTest extends Terminal implements OperatorContract {
  private static final List<String> JARS = List.of("percent-rank.jar", "nearest-centroid.jar");
  private static final String READ =
      "'read': {'operator': 'read-file', 'settings': {'path': 'iris.csv'}}";
  private static final String TRAINING =
      READ
          + """
          ,
          'split': {'operator': 'split', 'inputs': {'table': 'read'}, 'settings': {'stratify': 'species'}},
          'roles': {'operator': 'set-roles', 'inputs': {'table': 'split'}, 'settings': {'label': 'species'}},
          'rank': {'operator': 'percent-rank', 'version': 2, 'inputs': {'table': 'roles'}},
          'learn': {'operator': 'nearest-centroid', 'inputs': {'table': 'rank'}, 'settings': {'radius': 30}}""";
  private static final String SAVING =
      TRAINING
          + """
          ,
          'write': {'operator': 'write-file', 'inputs': {'table': 'learn'}, 'settings': {'path': 'canvas.json'}},
          'save': {'operator': 'save-model', 'inputs': {'model': 'learn'}, 'settings': {'path': 'models/iris.opmodel'}}""";
  private static final String SCORING =
      READ
          + """
          ,
          'load': {'operator': 'load-model', 'settings': {'path': 'models/iris.opmodel'}},
          'predict': {'operator': 'predict', 'inputs': {'table': 'read', 'model': 'load'}},
          'write': {'operator': 'write-file', 'inputs': {'table': 'predict'}, 'settings': {'path': 'loaded.json'}}""";

  @TempDir static Path built;
  private static Engine loaded;

  @BeforeAll
  static void buildJars() throws IOException {
    for (String jar : JARS) {
      sources(jar).buildInto(built.resolve("plugins").resolve(jar));
    }
    loaded = engine(built);
  }

  @AfterAll
  static void closeJars() {
    loaded.close();
  }

  @BeforeEach
  void install() throws IOException {
    Files.copy(PROJECT.resolve("flows/data/iris.csv"), folder.resolve("iris.csv"));
    for (String jar : JARS) {
      Files.copy(
          built.resolve("plugins").resolve(jar),
          Files.createDirectories(folder.resolve("plugins")).resolve(jar));
    }
  }

  @Override
  public List<Trial> examples(Path unused) {
    Table table = Tables.of("x,z,y:label", "1,5,a", "2,,a", "3,7,a", "8,1,b", "9,2,b", "7,1,b");
    return List.of(
        Trial.of(operator("percent-rank")).input(table),
        Trial.of(operator("nearest-centroid")).input(table));
  }

  @Test
  void theTransformLearnsFromTrainingRowsAlone() {
    Table table = Tables.of("x,part:part", "1,train", "2,train", "3,train", "4,train", "99,test");

    Table ranked = Trial.of(operator("percent-rank")).input(table).run().table();

    assertThat(Tables.numbers(ranked, "x")).containsExactly(0, 25, 50, 75, 100);
  }

  @Test
  void theTransformMayNotStandBeforeASplit() throws IOException {
    Answer answer =
        run(
            READ
                + """
                ,
                'rank': {'operator': 'percent-rank', 'version': 2, 'inputs': {'table': 'read'}},
                'split': {'operator': 'split', 'inputs': {'table': 'rank'}}""");

    assertThat(answer.status()).isEqualTo(ExitStatus.INVALID);
    assertThat(answer.json().at("/problems/0/message").asString()).contains("split");
  }

  @Test
  void bothAreCrossValidatedAndTuned() throws IOException {
    JsonNode nodes =
        done(
            TRAINING
                + """
                ,
                'folds': {'operator': 'cross-validate', 'inputs': {'model': 'learn'}, 'settings': {'folds': 3}},
                'tune': {'operator': 'tune', 'inputs': {'model': 'learn'}, 'settings':
                  {'metric': 'logLoss', 'space': {'rank.steps': [2, 50], 'learn.radius': [30, 3000]}}}""");

    assertThat(nodes.at("/folds/report/folds")).hasSize(3);
    assertThat(nodes.at("/folds/report/mean/accuracy").asDouble()).isBetween(0.8, 0.99);
    assertThat(nodes.at("/tune/report/trials")).hasSize(4);
    assertThat(nodes.at("/tune/report/best/settings"))
        .hasToString("{\"rank.steps\":50,\"learn.radius\":30}");
  }

  @Test
  void aSavedModelGivesTheCanvassAnswersForRawRows() throws IOException {
    done(SAVING);
    done(SCORING);

    assertThat(confidences("loaded.json")).hasSize(150).isEqualTo(confidences("canvas.json"));

    opflow(
        "predict",
        folder.resolve("models/iris.opmodel"),
        folder.resolve("iris.csv"),
        "-o",
        folder.resolve("scored.json"));
    assertThat(confidences("scored.json")).isEqualTo(confidences("canvas.json"));
  }

  @Test
  void aServedModelWaitsForItsPluginAndThenGivesTheCanvassAnswer() throws Exception {
    done(SAVING);
    Path jar = folder.resolve("plugins/nearest-centroid.jar");
    Path aside = Files.move(jar, folder.resolve("aside"));
    try (Engine engine = engine(folder);
        Server server =
            new Server(
                engine,
                new Server.Options(
                    "127.0.0.1", 0, "token", folder, PROJECT.resolve("flows"), Optional.empty()));
        HttpClient client = HttpClient.newHttpClient()) {
      HttpRequest firstRow =
          HttpRequest.newBuilder(server.address().resolve("/v1/models/iris:predict"))
              .header("Authorization", "Bearer token")
              .POST(BodyPublishers.ofString("{\"instances\": [[5.1, 3.5, 1.4, 0.2]]}"))
              .build();
      assertThat(client.send(firstRow, BodyHandlers.ofString()).body())
          .contains("nearest-centroid");

      Files.move(aside, jar);

      HttpResponse<String> answer = client.send(firstRow, BodyHandlers.ofString());
      for (int attempt = 0; attempt < 200 && answer.statusCode() != 200; attempt++) {
        Thread.sleep(Duration.ofMillis(50));
        answer = client.send(firstRow, BodyHandlers.ofString());
      }
      assertThat(Json.MAPPER.readTree(answer.body()).findValuesAsString("confidence"))
          .containsExactly(confidences("canvas.json").getFirst());
    }
  }

  @Test
  void aLoadedModelGoesStaleWithItsPluginAndIsRefusedWithoutIt() throws IOException {
    done(SAVING);
    done(SCORING);
    assertThat(done(SCORING).at("/predict/cached").asBoolean()).isTrue();

    replaceTheLearner();
    assertThat(done(SCORING).at("/predict/cached").asBoolean()).isFalse();

    Files.delete(folder.resolve("plugins/nearest-centroid.jar"));
    assertThat(run(SCORING).json().at("/problems/0/message").asString())
        .contains("needs the operator \"nearest-centroid\"");
  }

  @Test
  void aRunWhosePluginIsReplacedStillCachesAndSavesItsModel() throws IOException {
    try (Engine engine = engine(folder)) {
      Plan plan = engine.plan(FlowFile.read(flow(SAVING)).flow(), folder);
      replaceTheLearner();
      assertThat(engine.catalog()).isNotSameAs(plan.catalog());

      assertThat(engine.run(plan, RunListener.NONE).problems()).isEmpty();
    }

    assertThat(folder.resolve("models/iris.opmodel")).exists();
    assertThat(new Workspace(folder).faultLog()).doesNotExist();
  }

  @Test
  void aNodeOfTheEarlierVersionIsMigratedBeforeItsSettingsAreOverridden() throws IOException {
    String old =
        READ
            + ", 'rank': {'operator': 'percent-rank', 'inputs': {'table': 'read'}, 'settings': {'column': 'nothing'}}";

    assertThat(run(old).json().at("/problems/0/setting").asString()).isEqualTo("columns");
    assertThat(opflow("run", flow(old), "--set", "rank.columns=petal_width").status()).isZero();
    Path script = folder.resolve("rank.py");
    Answer export =
        opflow("export", flow(old), "--python", script, "--set", "rank.columns=petal_width");
    assertThat(export.status()).as(export.out()).isZero();
  }

  private static PluginSources sources(String jar) {
    return new PluginSources(PROJECT.resolve("docs/examples").resolve(jar.replace(".jar", "")));
  }

  private void replaceTheLearner() throws IOException {
    sources(JARS.getLast())
        .buildInto(folder.resolve("plugins").resolve(JARS.getLast()), "Build: 2");
  }

  private static Engine engine(Path root) {
    return new Engine(Catalog.installed(), new Workspace(root), Access.ANYWHERE, 2, 1 << 24);
  }

  private static Operator<?> operator(String id) {
    return loaded.catalog().find(id).orElseThrow().operator();
  }

  private List<String> confidences(String file) {
    return Json.MAPPER.readTree(folder.resolve(file)).findValuesAsString("confidence");
  }

  private JsonNode done(String nodes) throws IOException {
    Answer answer = run(nodes);
    assertThat(answer.status()).as(answer.out()).isEqualTo(ExitStatus.DONE);
    return answer.json().path("nodes");
  }

  private Answer run(String nodes) throws IOException {
    return opflow("run", flow(nodes), "--json");
  }

  private Path flow(String nodes) throws IOException {
    return file("a.flow.json", "{'format': 1, 'nodes': {%s}}".formatted(nodes).replace('\'', '"'));
  }
}

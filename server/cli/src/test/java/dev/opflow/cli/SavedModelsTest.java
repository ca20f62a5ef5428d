package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.model.Provenance;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.models.ModelFiles;
import dev.opflow.engine.models.ModelHeader;
import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Whole flows that save a model, or use a saved one. */
class SavedModelsTest extends Terminal {
  private static final String TRAINING =
      """
      "read": {"operator": "read-file", "settings": {"path": "people.csv"}},
      "title": {"operator": "formula", "inputs": {"table": "read"},
                "settings": {"column": "title", "expression": "split_part(name, ' ', 1)"}},
      "split": {"operator": "split", "inputs": {"table": "title"}},
      "roles": {"operator": "set-roles", "inputs": {"table": "split"}, "settings": {"label": "left"}},
      "scale": {"operator": "scale", "inputs": {"table": "roles"}},
      "learn": {"operator": "logistic-classifier", "inputs": {"table": "scale"}},
      """;
  private static final String SAVE =
      """
      "save": {"operator": "save-model", "inputs": {"model": "learn"}}
      """;
  private static final String SAVED = "outputs/who-leaves-learn.opmodel";
  private static final String LOAD =
      """
      "load": {"operator": "load-model", "settings": {"path": "%s"}},
      "new": {"operator": "read-file", "settings": {"path": "new.csv"}},
      "predict": {"operator": "predict", "inputs": {"model": "load", "table": "new"}},
      """
          .formatted(SAVED);
  private static final String WRITE =
      """
      "write": {"operator": "write-file", "inputs": {"table": "predict"}, "settings": {"path": "out.csv"}}
      """;

  @BeforeEach
  void writePeople() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder lines = new StringBuilder("name,plan,income,left\n");
    for (int row = 0; row < 200; row++) {
      int income = random.nextInt(20_000, 90_000);
      String plan = List.of("1.50", "007", "free").get(row % 3);
      boolean left = income + random.nextInt(20_000) + (plan.equals("1.50") ? 20_000 : 0) > 85_000;
      lines.append(
          "%s Secret%d,%s,%d,%s\n"
              .formatted(row % 2 == 0 ? "Ms" : "Mr", row, plan, income, left ? "yes" : "no"));
    }
    Files.copy(file("people.csv", lines.toString()), folder.resolve("new.csv"));
  }

  @Test
  void theFileSaysHowTheModelWasMade() throws IOException {
    run(TRAINING + SAVE);
    ModelHeader first = header();
    Provenance made = first.provenance().orElseThrow();

    assertThat(first.inputs())
        .extracting(ModelHeader.RawColumn::name)
        .containsExactly("name", "plan", "income");
    assertThat(first.scores().getFirst().rows()).isEqualTo(40);
    assertThat(made.flow()).isEqualTo("Who leaves?");
    assertThat(made.seed()).isEqualTo(7);
    assertThat(made.nodes())
        .extracting(Provenance.Maker::id)
        .containsExactly("read", "title", "split", "roles", "scale", "learn");
    assertThat(made.nodes().get(2).settings()).contains("\"test\":0.2");
    assertThat(made.nodes().getFirst().data().orElseThrow().rows()).isEqualTo(200);

    Files.writeString(
        folder.resolve("people.csv"), "Ms Late,free,30000,no\n", StandardOpenOption.APPEND);
    assertThat(run(TRAINING + SAVE).at("/nodes/save/report/version").asInt()).isEqualTo(2);
    assertThat(
            header()
                .provenance()
                .orElseThrow()
                .nodes()
                .getFirst()
                .data()
                .orElseThrow()
                .fingerprint())
        .isNotEqualTo(made.nodes().getFirst().data().orElseThrow().fingerprint());
  }

  @Test
  void trainingTheSameModelAgainMakesNoNewVersion() throws IOException {
    run(TRAINING + SAVE);

    assertThat(run(TRAINING + SAVE, "--no-cache").at("/nodes/save/report/version").asInt())
        .isEqualTo(1);
  }

  @Test
  void theFileHoldsNobodysName() throws IOException {
    run(TRAINING + SAVE);

    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve(SAVED))) {
      for (String part : List.of("header.json", "model.json", "arrays.bin")) {
        assertThat(Files.readString(zip.getPath(part), ISO_8859_1)).doesNotContain("Secret");
      }
    }
  }

  @Test
  void noModelIsSavedPastAFailedGate() throws IOException {
    String gate =
        """
        "gate": {"operator": "gate", "inputs": {"table": "learn"}, "settings": {"atLeast": 1}},
        """;
    Answer failed = opflow("run", flow(TRAINING + gate + SAVE));

    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.out()).contains("The gate fails: accuracy is 0.");
    assertThat(folder.resolve(SAVED)).doesNotExist();
    run(TRAINING + gate + SAVE, "--set", "gate.atLeast=0.7");
    assertThat(folder.resolve(SAVED)).exists();
  }

  @Test
  void aFailedGateStillReportsItsScore() throws IOException {
    String gate =
        """
        "gate": {"operator": "gate", "inputs": {"table": "learn"}, "settings": {"atLeast": 1}},
        "check": {"operator": "evaluate", "inputs": {"table": "learn"}}
        """;
    JsonNode nodes = opflow("run", flow(TRAINING + gate), "--json").json().path("nodes");

    assertThat(nodes.at("/gate/state").asString()).isEqualTo("failed");
    assertThat(nodes.at("/gate/report/score").asDouble())
        .isEqualTo(nodes.at("/check/report/test/accuracy").asDouble());
  }

  @Test
  void aGateRefusesToScoreTrainingRows() throws IOException {
    String gate =
        """
        "gate": {"operator": "gate", "inputs": {"table": "learn"}, "settings": {"atLeast": 0.1}}
        """;
    Answer failed =
        opflow(
            "run", flow(TRAINING.replace("\"table\": \"split\"", "\"table\": \"title\"") + gate));

    assertThat(failed.out()).contains("could pass by knowing them by heart");
  }

  @Test
  void aRefitRepeatsThePreparationOnAllRows() throws IOException {
    String predict =
        """
        "predict": {"operator": "predict", "inputs": {"model": "%s", "table": "read"}},
        """;
    String refit =
        """
        "refit": {"operator": "refit", "inputs": {"model": "learn"}},
        "importance": {"operator": "importance", "inputs": {"model": "refit"}},
        """;
    JsonNode result = run(TRAINING + refit + predict.formatted("refit") + WRITE);
    List<String> refitted = Files.readAllLines(folder.resolve("out.csv"));
    run(
        TRAINING.replace("\"table\": \"split\"", "\"table\": \"title\"")
            + predict.formatted("learn")
            + WRITE);

    assertThat(refitted).isEqualTo(Files.readAllLines(folder.resolve("out.csv")));
    assertThat(result.at("/nodes/importance/notices").toString()).contains("No rows are held out");
  }

  @Test
  void aLoadedModelIsJudgedAndExplainedLikeAFreshOne() throws IOException {
    run(TRAINING + SAVE);
    JsonNode nodes =
        run(TRAINING
                + LOAD
                + """
                "again": {"operator": "predict", "inputs": {"model": "load", "table": "split"}},
                "fresh": {"operator": "evaluate", "inputs": {"table": "learn"}},
                "loaded": {"operator": "evaluate", "inputs": {"table": "again"}},
                "compare": {"operator": "compare", "inputs": {"table": ["learn", "again"]}},
                "importance": {"operator": "importance", "inputs": {"model": "load", "table": "new"}},
                "ask": {"operator": "what-if", "inputs": {"model": "load"}, "settings": {"row": {"income": "89000"}}},
                "drift": {"operator": "drift", "inputs": {"model": "load", "table": "predict"}}
                """)
            .get("nodes");

    assertThat(nodes.at("/loaded/report/test")).isEqualTo(nodes.at("/fresh/report/test"));
    assertThat(nodes.at("/load/report/test/logLoss"))
        .isEqualTo(nodes.at("/fresh/report/test/logLoss"));
    assertThat(nodes.at("/compare/table/rows").asInt()).isEqualTo(2);
    assertThat(nodes.at("/importance/report/features/0/feature").asString()).isEqualTo("income");
    assertThat(nodes.at("/ask/report/prediction").asString()).isEqualTo("yes");
    assertThat(nodes.at("/drift/notices/0/message").asString()).isEqualTo("No column has drifted.");
  }

  @Test
  void aRowGetsTheSameAnswerWhateverTypesItsFileIsReadIn() throws IOException {
    run(TRAINING + SAVE);

    String expected = firstProbability("Ms A,1.50,60000", "Mr B,free,1");
    assertThat(firstProbability("Ms A,1.50,60000"))
        .as("a plan that is read as a number")
        .isEqualTo(expected);
    assertThat(firstProbability("Ms A,1.50,060000", "Mr B,7,NA"))
        .as("an income that is read as text")
        .isEqualTo(expected);
    assertThat(firstProbability("Ms A,7,60000", "Mr B,free,1"))
        .as("a code that has lost its zeros, and is read as text")
        .isEqualTo(firstProbability("Ms A,007,60000"));
    assertThat(firstProbability("Ms A,2.50,60000")).as("an unseen plan").isNotEqualTo(expected);
  }

  @Test
  void anUnseenCategoryIsReportedEvenIfItIsANumber() throws IOException {
    file("people.csv", "shop,left\n" + "1,yes\n2,no\n3,no\n".repeat(10));
    file("new.csv", "shop\n2\n4\n4\n");
    run(
        """
        "read": {"operator": "read-file", "settings": {"path": "people.csv"}},
        "encode": {"operator": "encode", "inputs": {"table": "read"}, "settings": {"columns": ["shop"]}},
        "roles": {"operator": "set-roles", "inputs": {"table": "encode"}, "settings": {"label": "left"}},
        "learn": {"operator": "tree-classifier", "inputs": {"table": "roles"}},
        """
            + SAVE);

    assertThat(run(LOAD + WRITE).at("/nodes/predict/report/unseen"))
        .hasToString("{\"shop\":{\"4\":2}}");
  }

  @Test
  void aCategoryOfAnyLengthComesBackFromTheModelAndTheCache() throws IOException {
    String praise = "good ".repeat(12_000).strip();
    String unseen = "dull ".repeat(12_000).strip();
    file("people.csv", "review,left\n" + (praise + ",no\nbad,yes\n").repeat(20));
    file("new.csv", "review\n%s\nbad\n%s\n".formatted(praise, unseen));
    run(
        """
        "read": {"operator": "read-file", "settings": {"path": "people.csv"}},
        "roles": {"operator": "set-roles", "inputs": {"table": "read"}, "settings": {"label": "left"}},
        "learn": {"operator": "logistic-classifier", "inputs": {"table": "roles"}},
        """
            + SAVE);
    run(LOAD + WRITE);
    JsonNode again = run(LOAD + WRITE).at("/nodes/predict");

    assertThat(again.get("cached").asBoolean()).isTrue();
    assertThat(again.at("/report/unseen/review").propertyNames()).containsExactly(unseen);
    assertThat(Files.readAllLines(folder.resolve("out.csv")).get(1)).startsWith(praise + ",no,");
  }

  @Test
  void driftRightAfterALearnerComparesItsTestRowsAsTheyWereBeforeScaling() throws IOException {
    JsonNode result =
        run(
            TRAINING
                + """
        "drift": {"operator": "drift", "inputs": {"model": "learn", "table": "learn"}}
        """);

    assertThat(result.at("/nodes/drift/report/rows").asInt()).isEqualTo(40);
    assertThat(result.at("/nodes/drift/report/columns/income/drift").asString()).isEqualTo("none");
  }

  @Test
  void whatStoodForAMissingValueInTrainingDoesSoInNewRows() throws IOException {
    run(TRAINING + SAVE, "--set", "read.missing=[\"-999\", \"unknown\"]");

    String expected = firstProbability("Ms A,,", "Mr B,free,1");
    assertThat(firstProbability("Ms A,unknown,-999")).isEqualTo(expected);
    assertThat(firstProbability("Ms A,-999,unknown")).isEqualTo(expected);
    assertThat(firstProbability("Ms A,,-998")).isNotEqualTo(expected);

    Path marked = file("marked.csv", "name,plan,income\nMs A,-999,unknown\nMr B,free,1\n");
    opflow("predict", folder.resolve(SAVED), marked, "-o", folder.resolve("scored.csv"));
    assertThat(Files.readAllLines(folder.resolve("scored.csv")).get(1)).endsWith("," + expected);
  }

  @Test
  void theInputsKeepTheOrderOfTheFileEvenIfSomeWereDropped() throws IOException {
    String drop =
        """
        "drop": {"operator": "select", "inputs": {"table": "title"},
                 "settings": {"action": "remove", "columns": ["name"]}},
        """;
    run(TRAINING.replace("\"table\": \"title\"", "\"table\": \"drop\"") + drop + SAVE);

    assertThat(header().inputs())
        .extracting(ModelHeader.RawColumn::name)
        .containsExactly("name", "plan", "income");
  }

  @Test
  void theFileDoesNotSayWhereTheDataIs() throws IOException {
    run(
        """
        "read": {"operator": "read-file", "settings": {"path": "people.csv"}},
        "store": {"operator": "write-database", "inputs": {"table": "read"},
                  "settings": {"system": "sqlite", "file": "payroll.db", "table": "people"}}
        """);
    run(TRAINING + SAVE, "--set", "read.path=" + folder.resolve("people.csv"));
    assertThat(settingsOfTheReader()).contains("\"path\":\"people.csv\"");

    run(
        TRAINING
                .replace("read-file", "read-database")
                .replace(
                    "\"path\": \"people.csv\"",
                    "\"system\": \"sqlite\", \"file\": \"payroll.db\", \"table\": \"people\"")
            + SAVE,
        "--set",
        "split.test=0.3");
    assertThat(settingsOfTheReader()).isEqualTo("{}");
  }

  @Test
  void aLabelThatStepsMadeIsMadeAgainForEvaluate() throws IOException {
    String training =
        """
        "read": {"operator": "read-file", "settings": {"path": "people.csv"}},
        "log": {"operator": "formula", "inputs": {"table": "read"},
                "settings": {"column": "income", "expression": "ln(income)"}},
        "roles": {"operator": "set-roles", "inputs": {"table": "log"}, "settings": {"label": "income"}},
        "learn": {"operator": "linear-regressor", "inputs": {"table": "roles"}},
        """;
    String score =
        """
        "score": {"operator": "evaluate", "inputs": {"table": "%s"}},
        """;
    JsonNode fresh = run(training + score.formatted("learn") + SAVE);
    JsonNode loaded = run(LOAD + score.formatted("predict") + WRITE);

    assertThat(loaded.at("/nodes/score/report/all/rmse").doubleValue())
        .isEqualTo(fresh.at("/nodes/score/report/all/rmse").doubleValue());
    assertThat(Files.readAllLines(folder.resolve("out.csv")).getFirst())
        .isEqualTo("name,plan,income,left,income_1,prediction");

    file("new.csv", "name,plan,income,left\nMs A,free,to come,no\n");
    assertThat(run(LOAD + WRITE).at("/nodes/predict/notices").toString()).contains("to come");
  }

  @Test
  void aRefittedModelIsNotCrossValidated() throws IOException {
    String folds =
        """
        "refit": {"operator": "refit", "inputs": {"model": "learn"}},
        "folds": {"operator": "cross-validate", "inputs": {"model": "refit"}}
        """;

    assertThat(
            opflow("run", flow(TRAINING + folds), "--json")
                .json()
                .at("/problems/0/message")
                .asString())
        .startsWith("\"refit\" leaves no rows to score its model on.");
  }

  private String settingsOfTheReader() {
    return header().provenance().orElseThrow().nodes().getFirst().settings();
  }

  private String firstProbability(String... rows) throws IOException {
    file("new.csv", "name,plan,income\n" + String.join("\n", rows));
    run(LOAD + WRITE);
    return Files.readAllLines(folder.resolve("out.csv")).get(1).replaceFirst(".*,", "");
  }

  private ModelHeader header() {
    return new ModelFiles(() -> new Codec(Catalog.installed())).header(folder.resolve(SAVED));
  }

  private JsonNode run(String nodes, Object... options) throws IOException {
    JsonNode result =
        opflow(Stream.concat(Stream.of("run", flow(nodes), "--json"), Stream.of(options)).toArray())
            .json();
    assertThat(result.path("problems")).isEmpty();
    return result;
  }

  private Path flow(String nodes) throws IOException {
    return file(
        "people.flow.json",
        "{\"format\": 1, \"name\": \"Who leaves?\", \"seed\": 7, \"nodes\": {%s}}"
            .formatted(nodes));
  }
}

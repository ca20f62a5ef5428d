package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** With the real operators, as a user at a terminal meets them. */
class ParametersAndComponentsTest extends Terminal {
  private static final String PENGUINS =
      Json.write(PROJECT.resolve("flows/data/penguins.csv").toAbsolutePath().toString());

  @Test
  void aValueInSqlComesOutAsItWentIn() throws IOException {
    file("one.csv", "n\n1\n");
    Path flow =
        file(
            "sql.flow.json",
            """
            {"format": 1, "parameters": {"word": {"type": "text"}, "by": {"type": "number", "default": -2}},
             "nodes": {
              "read": {"operator": "read-file", "settings": {"path": "one.csv"}},
              "word": {"operator": "formula", "inputs": {"table": "read"},
                       "settings": {"column": "word", "expression": {"$parameter": "word"}}},
              "query": {"operator": "sql", "inputs": {"table": "word"}, "settings": {"query": {"$text": [
                "SELECT word, n-", {"$parameter": "by"}, " AS n FROM input WHERE word = ", {"$parameter": "word"}]}}},
              "write": {"operator": "write-file", "inputs": {"table": "query"}, "settings": {"path": "out.json"}}}}
            """);

    for (String word :
        List.of("O'Hara", "' OR '1'='1", "n + 1", "C:\\new\\", "\\\\'", "$$ -- {a}\n007")) {
      assertThat(opflow("run", flow, "--param", "word=" + word).status()).as(word).isZero();

      JsonNode row = Json.MAPPER.readTree(folder.resolve("out.json")).path(0);
      assertThat(row.path("word").asString()).isEqualTo(word);
      assertThat(row.path("n").asInt()).isEqualTo(3);
    }
  }

  @Test
  void aReportNeverReplacesAFlow() throws IOException {
    Path flow = file("a.flow.json", "{\"format\": 1}");

    assertThat(opflow("run", flow, "--report", flow).err()).contains("must end in .html");
    assertThat(flow).hasContent("{\"format\": 1}");
  }

  @Test
  void aDateInAFormulaIsADate() throws IOException {
    file("days.csv", "day\n2024-03-01\n");
    Path flow =
        file(
            "days.flow.json",
            """
            {"format": 1, "parameters": {"start": {"type": "date"}}, "nodes": {
              "read": {"operator": "read-file", "settings": {"path": "days.csv"}},
              "age": {"operator": "formula", "inputs": {"table": "read"}, "settings": {
                "column": "age", "expression": {"$text": ["day - ", {"$parameter": "start"}]}}},
              "write": {"operator": "write-file", "inputs": {"table": "age"}, "settings": {"path": "out.csv"}}}}
            """);

    assertThat(opflow("run", flow, "--param", "start=2024-02-01").status()).isZero();
    assertThat(folder.resolve("out.csv")).hasContent("day,age\n2024-03-01,29");
  }

  @Test
  void anUnknownParameterIsAnInvalidCall() {
    Answer answer =
        opflow("check", PROJECT.resolve("flows/reusing.flow.json"), "--param", "sinse=1");

    assertThat(answer.status()).isEqualTo(2);
    assertThat(answer.out()).contains("no parameter \"sinse\". Did you mean \"since\"?");
  }

  @Test
  void aComponentScoresSearchesAndSavesAsItsNodesDo() throws IOException {
    String steps =
        """
        "impute": {"operator": "impute", "inputs": {"table": "roles"}},
        "learn": {"operator": "logistic-classifier", "inputs": {"table": "impute"}, "settings": {"l2": %s}}
        """;
    Files.createDirectory(folder.resolve("my parts"));
    file(
        "my parts/learner.flow.json",
        """
        {"format": 1, "parameters": {"penalty": {"type": "setting", "default": 3}}, "nodes": {
          "roles": {"operator": "table-input"}, %s,
          "out": {"operator": "model-output", "inputs": {"model": "learn"}}}}
        """
            .formatted(steps.formatted("{\"$parameter\": \"penalty\"}")));

    JsonNode plain = judged("plain", steps.formatted(3), "learn.l2");
    JsonNode packed =
        judged(
            "packed",
            "\"learn\": {\"operator\": \"my parts/learner.flow.json\", \"inputs\": {\"table\": \"roles\"}}",
            "learn.penalty");

    assertThat(packed.at("/folds/report")).isNotEmpty().isEqualTo(plain.at("/folds/report"));
    assertThat(packed.at("/tune/report/best/settings/learn.penalty").asDouble())
        .isPositive()
        .isEqualTo(plain.at("/tune/report/best/settings/learn.l2").asDouble());
    assertThat(folder.resolve("packed.csv")).hasSameTextualContentAs(folder.resolve("plain.csv"));
    assertThat(packed.at("/learn/state").asString()).isEqualTo("done");
    assertThat(packed.at("/learn/nodes").propertyNames()).containsExactly("impute", "learn");
    assertThat(opflow("run", folder.resolve("packed.flow.json")).out())
        .containsPattern("\nlearn +done in .*\n  impute +done in ");
  }

  /**
   * Cross-validates, tunes and saves the model of the node "learn", and scores raw rows with that.
   */
  private JsonNode judged(String name, String learner, String searched) throws IOException {
    Path flow =
        file(
            name + FlowFile.SUFFIX,
            """
            {"format": 1, "nodes": {
              "read": {"operator": "read-file", "settings": {"path": %s}},
              "split": {"operator": "split", "inputs": {"table": "read"}},
              "roles": {"operator": "set-roles", "inputs": {"table": "split"}, "settings": {"label": "species"}},
              %s,
              "folds": {"operator": "cross-validate", "inputs": {"model": "learn"}, "settings": {"folds": 2}},
              "tune": {"operator": "tune", "inputs": {"model": "learn"}, "settings": {
                "search": "random", "trials": 3, "folds": 2, "space": {"%s": {"min": 0.1, "max": 9}}}},
              "save": {"operator": "save-model", "inputs": {"model": "learn"}, "settings": {"path": "m.opmodel"}}}}
            """
                .formatted(PENGUINS, learner, searched));
    Path scoring =
        file(
            "score.flow.json",
            """
            {"format": 1, "nodes": {
              "read": {"operator": "read-file", "settings": {"path": %s}},
              "load": {"operator": "load-model", "settings": {"path": "m.opmodel"}},
              "predict": {"operator": "predict", "inputs": {"model": "load", "table": "read"}},
              "write": {"operator": "write-file", "inputs": {"table": "predict"}, "settings": {"path": "%s.csv"}}}}
            """
                .formatted(PENGUINS, name));
    JsonNode result = opflow("run", flow, "--json", "--no-cache").json();
    assertThat(result.path("problems")).isEmpty();
    assertThat(opflow("run", scoring).status()).isZero();
    return result.path("nodes");
  }
}

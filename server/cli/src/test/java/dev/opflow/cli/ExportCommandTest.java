package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What scripts compute is checked with Python, by {@code ./verify export}. */
class ExportCommandTest extends Terminal {
  private static final String START =
      """
      "read":  {"operator": "read-file", "settings": {"path": "rows.csv"}},
      "split": {"operator": "split", "inputs": {"table": "read"}},
      "roles": {"operator": "set-roles", "inputs": {"table": "split"}, "settings": {"label": "y"}},
      "scale": {"operator": "scale", "inputs": {"table": "roles"}},
      "learn": {"operator": "linear-regressor", "inputs": {"table": "scale"}},
      """;

  @BeforeEach
  void writeRows() throws IOException {
    file("rows.csv", "x;y\n1,5;1\n2,5;3\n3,5;4\n4,5;8\n5,5;9\n");
  }

  @Test
  void fittedStepsAndTheLearnerMakeOnePipelineOnTheTrainingRows() throws IOException {
    Answer answer =
        export("\"score\": {\"operator\": \"evaluate\", \"inputs\": {\"table\": \"learn\"}}");

    assertThat(answer.status()).isZero();
    assertThat(script())
        .contains("FOLDER = Path(__file__).parent  #", "sep=\";\"", "decimal=\",\"")
        .containsIgnoringWhitespaces(
            """
            features = ["x"]
            train = rows_[rows_["part"] == "train"]
            model = Pipeline([
                ("scale", StandardScaler()), ("inputs", model_inputs()), ("learn", Ridge(alpha=1.0))
            ])
            model.fit(train[features], train["y"])
            """);
    assertThat(answer.out()).contains("split: NumPy draws other rows");
  }

  @Test
  void exportingWritesNoneOfTheFlowsFiles() throws IOException {
    export(
        "\"write\": {\"operator\": \"write-file\", \"inputs\": {\"table\": \"read\"}, \"settings\": {\"path\": \"copy.csv\"}}");

    assertThat(script()).contains("path = FOLDER / \"copy.csv\"");
    assertThat(folder.resolve("copy.csv")).doesNotExist();
  }

  @Test
  void aTableThatIsNotExportedStopsTheScriptAndIsNamedTwice() throws IOException {
    Answer answer =
        export(
            """
            "curve": {"operator": "partial-dependence", "inputs": {"model": "learn"}},
            "write": {"operator": "write-file", "inputs": {"table": "curve"}, "settings": {"path": "curve.csv"}}""");

    assertThat(answer.out()).contains("curve (not exported): Partial dependence");
    assertThat(script())
        .contains(
            "# - curve (not exported): Partial dependence",
            "curve_table = not_exported(\"curve\")");
  }

  @Test
  void aSearchNamesKeywordsOrElseSwapsWholeSteps() throws IOException {
    export(
        """
        "tune": {"operator": "tune", "inputs": {"model": "learn"},
                 "settings": {"space": {"learn.l2": [0.5, 2], "scale.method": ["minmax", "robust"]}}}""");

    assertThat(script())
        .contains("\"learn__alpha\": [0.5, 2.0]", "\"scale\": [MinMaxScaler(), RobustScaler()]");
  }

  @Test
  void rowsThatThePipelineWouldScaleAgainAreRefused() throws IOException {
    Answer answer =
        export(
            """
            "sorted": {"operator": "sort", "inputs": {"table": "scale"}, "settings": {"by": {"column": "x"}}},
            "apply": {"operator": "predict", "inputs": {"model": "learn", "table": "sorted"}}""");

    assertThat(answer.out()).contains("apply (not exported): Its rows have been through steps");
  }

  @Test
  void aFlowWithAProblemLeavesTheOldScriptAlone() throws IOException {
    file("out.py", "old");

    Answer answer =
        export("\"score\": {\"operator\": \"evaluat\", \"inputs\": {\"table\": \"learn\"}}");

    assertThat(answer.status()).isEqualTo(2);
    assertThat(answer.out()).contains("\"evaluat\"");
    assertThat(script()).isEqualTo("old");
  }

  @Test
  void aTargetThatIsNoScriptIsNotOverwritten() throws IOException {
    Answer answer =
        opflow(
            "export",
            PROJECT.resolve("flows/iris.flow.json"),
            "--python",
            folder.resolve("rows.csv"));

    assertThat(answer.status()).isEqualTo(2);
    assertThat(folder.resolve("rows.csv")).content().startsWith("x;y");
  }

  @Test
  void parametersAreFilledInAndComponentsFlattened() throws IOException {
    file(
        "part.flow.json",
        """
        {"format": 1, "name": "Part", "parameters": {"how": {"type": "setting", "default": "standard"}},
         "nodes": {"in": {"operator": "table-input"},
                   "scale": {"operator": "scale", "inputs": {"table": "in"}, "settings": {"method": {"$parameter": "how"}}},
                   "out": {"operator": "table-output", "inputs": {"table": "scale"}}}}""");
    Path flow =
        file(
            "a.flow.json",
            """
            {"format": 1, "name": "A", "parameters": {"penalty": {"type": "number", "default": 1}}, "nodes": {%s
             "tidy": {"operator": "part.flow.json", "inputs": {"table": "roles"}, "settings": {"how": "robust"}},
             "other": {"operator": "linear-regressor", "inputs": {"table": "tidy"}, "settings": {"l2": {"$parameter": "penalty"}}},
             "tune": {"operator": "tune", "inputs": {"model": "other"}, "settings": {"space": {"tidy.how": ["minmax", "standard"]}}}}}"""
                .formatted(START));

    opflow("export", flow, "--python", folder.resolve("out.py"), "--param", "penalty=7");

    assertThat(script())
        .contains(
            "(\"tidy_scale\", RobustScaler())",
            "Ridge(alpha=7.0)",
            "\"tidy_scale\": [MinMaxScaler(), StandardScaler()]");
  }

  private Answer export(String furtherNodes) throws IOException {
    Path flow =
        file(
            "a.flow.json",
            "{\"format\": 1, \"name\": \"A\", \"nodes\": {%s%s}}".formatted(START, furtherNodes));
    return opflow("export", flow, "--python", folder.resolve("out.py"));
  }

  private String script() throws IOException {
    return Files.readString(folder.resolve("out.py"));
  }
}

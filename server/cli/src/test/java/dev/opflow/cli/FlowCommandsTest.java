package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FlowCommandsTest extends Terminal {
  private Path flow;

  @BeforeEach
  void writeFlow() throws IOException {
    file("rows.csv", "actual,guess,copy\n1,1,1\n2,2,2\n3,5,3\n");
    flow =
        file(
            "errors.flow.json",
            """
            {"format": 1, "nodes": {
              "read": {"operator": "read-file", "settings": {"path": "rows.csv"}},
              "score": {"operator": "evaluate", "inputs": {"table": "read"},
                        "settings": {"actual": "actual", "predicted": "guess"}}}}
            """);
  }

  @Test
  void summarisesARunForAPerson() {
    Answer answer = opflow("run", flow);

    assertThat(answer.status()).isZero();
    assertThat(answer.out()).contains("3 rows × 3 columns").containsPattern("MAE +0.6667");
    assertThat(answer.err()).isEmpty();
  }

  @Test
  void showsTheBestTrialFirstAndTheImportanceOfEachColumn() throws IOException {
    Path tuning =
        file(
            "tuning.flow.json",
            """
            {"format": 1, "nodes": {
              "read": {"operator": "read-file", "settings": {"path": "rows.csv"}},
              "roles": {"operator": "set-roles", "inputs": {"table": "read"}, "settings": {"label": "actual"}},
              "learn": {"operator": "mlp-regressor", "inputs": {"table": "roles"},
                        "settings": {"preset": "textbook", "hidden": [], "solver": "lbfgs"}},
              "tune": {"operator": "tune", "inputs": {"model": "learn"},
                       "settings": {"space": {"learn.l2": [1000, 0]}}},
              "why": {"operator": "importance", "inputs": {"model": "tune"}}}}
            """);

    assertThat(opflow("run", tuning).out())
        .containsPattern("learn.l2 +RMSE\\s+#2 +0 ")
        .containsPattern("copy +[\\d.]+ +± ");
  }

  @Test
  void reportsARunForAScript() {
    JsonNode result = opflow("run", flow, "--json").json();

    assertThat(result.at("/status").asString()).isEqualTo("done");
    assertThat(result.at("/nodes/read/table/rows").asInt()).isEqualTo(3);
    assertThat(result.at("/nodes/read/table/columns/0/type").asString()).isEqualTo("integer");
    assertThat(result.at("/nodes/score/report/all/mse").asDouble()).isEqualTo(4.0 / 3);
  }

  @Test
  void aLaterCallRunsOnlyWhatChanged() {
    opflow("run", flow);

    JsonNode changed = opflow("run", flow, "--json", "--set", "score.predicted=copy").json();

    assertThat(changed.at("/nodes/read/cached").asBoolean()).isTrue();
    assertThat(changed.at("/nodes/score/cached").asBoolean()).isFalse();
    assertThat(changed.at("/nodes/score/report/all/mse").asDouble()).isZero();
    assertThat(opflow("run", flow, "--json", "--no-cache").out())
        .doesNotContain("\"cached\": true");
  }

  @Test
  void checkListsEveryProblem() {
    Answer answer =
        opflow("check", flow, "--set", "score.actual=actaul", "--set", "score.predicted=gues");

    assertThat(answer.status()).isEqualTo(ExitStatus.INVALID);
    assertThat(answer.out())
        .contains("2 problems", "Did you mean \"actual\"?", "Did you mean \"guess\"?");
    assertThat(opflow("check", flow).out()).isEqualToIgnoringNewLines("The flow has no problems.");
  }

  @Test
  void aFailedNodeEndsWithStatusOneAndLeavesTheOthersStanding() throws IOException {
    file("rows.csv", "actual,guess\n1,one\n2,two\n");
    Path failing =
        file(
            "failing.flow.json",
            """
            {"format": 1, "nodes": {
              "read": {"operator": "read-file", "settings": {"path": "rows.csv"}},
              "split": {"operator": "split", "inputs": {"table": "read"},
                        "settings": {"column": "guess"}}}}
            """);

    Answer answer = opflow("run", failing, "--json");

    assertThat(answer.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(answer.json().at("/nodes/read/state").asString()).isEqualTo("done");
    assertThat(answer.json().at("/problems/0/node").asString()).isEqualTo("split");
  }

  @ParameterizedTest
  @CsvSource({
    "--set=score.actual, has no value",
    "--set=scor.actual=x, Did you mean \"score\"?",
    "--set=score=x, NODE.SETTING",
    "--threads=0, from 1 to 1024",
    "--threads=many, \"many\"",
    "--no-cash, --no-cash"
  })
  void aWrongCallIsNamedInTheJsonToo(String option, String cause) {
    Answer answer = opflow("run", flow, "--json", option);

    assertThat(answer.status()).isEqualTo(ExitStatus.INVALID);
    assertThat(answer.json().at("/status").asString()).isEqualTo("invalid");
    assertThat(answer.json().at("/problems/0/message").asString()).contains(cause);
  }

  @Test
  void anAbsentFlowIsNamed() {
    Answer answer = opflow("run", folder.resolve("absent.flow.json"));

    assertThat(answer.status()).isEqualTo(ExitStatus.INVALID);
    assertThat(answer.out()).contains("absent.flow.json").doesNotContain("Exception");
  }

  @Test
  void dataCannotCommandTheTerminal() throws IOException {
    file("rows.csv", "actual,guess\n\033[2Jcat,dog\ndog,dog\n");

    Answer answer = opflow("run", flow, "--set", "read.encoding=UTF-8");

    assertThat(answer.out()).contains("[2Jcat").doesNotContain("\033");
  }
}

package dev.opflow.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.engine.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class SettingsFormTest {
  enum Activation {
    TANH,
    @Label("Leaky ReLU")
    LEAKY_RELU
  }

  record Shared(
      @Default("[100]") @Range(min = 1) List<Integer> hidden, Optional<Activation> activation) {}

  record Rule(ColumnName column, @Default("1") double factor) {}

  record Everything(
      @Inline Shared shared,
      @Default("0.2") @Range(above = 0, below = 1) double testShare,
      boolean shuffle,
      Optional<String> positive,
      List<Rule> rules,
      Map<ColumnName, ColumnType> types,
      Optional<InputFile> path) {}

  private final SettingsForm form = new SettingsForm(Everything.class, List.of());

  @Test
  void omittedSettingsTakeTheirDefaults() {
    assertThat(bind("{}").settings())
        .contains(
            new Everything(
                new Shared(List.of(100), Optional.empty()),
                0.2,
                false,
                Optional.empty(),
                List.of(),
                Map.of(),
                Optional.empty()));
  }

  @Test
  void everyKindSurvivesARoundTrip() {
    Bound bound =
        bind(
            """
            {"hidden": 8.0, "activation": "leaky-relu", "positive": 1, "shuffle": true, "path": "a.csv",
             "rules": [{"column": "a"}], "types": {"zip": "text"}}""");
    Everything settings = (Everything) bound.settings().orElseThrow();
    assertThat(settings.shared())
        .isEqualTo(new Shared(List.of(8), Optional.of(Activation.LEAKY_RELU)));
    assertThat(settings.positive()).contains("1");
    assertThat(bound.mentions())
        .extracting(Bound.Mention::name)
        .containsExactly("a", "zip", "a.csv");
    assertThat(form.bind(SettingsForm.toJson(settings)).settings()).contains(settings);
  }

  @Test
  void theFormIsReadOffTheRecord() {
    assertThat(form.settings())
        .extracting(Setting::label)
        .startsWith("Hidden", "Activation", "Test share");
    assertThat(form.settings().get(1).accepts())
        .isEqualTo(
            new SettingType.Choice(
                List.of(
                    new SettingType.Option("tanh", "Tanh"),
                    new SettingType.Option("leaky-relu", "Leaky ReLU"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"testShare": 1.5}           | testShare  | takes a number above 0 and below 1, not 1.5.
          {"testShare": 1e999999999}   | testShare  | takes a number above 0
          {"hidden": [4, 2.5]}         | hidden     | takes a whole number of at least 1, not 2.5.
          {"hidden": [1e12]}           | hidden     | within
          {"hidden": [null]}           | hidden     | not null.
          {"activation": "relu"}       | activation | takes one of tanh, leaky-relu, not "relu".
          {"shuffle": "yes"}           | shuffle    | takes true or false
          {"rules": [{}]}              | rules      | "Column" needs a value.
          {"rules": [{"colum": "a"}]}  | rules      | Did you mean "column"?
          {"types": []}                | types      | takes an object
          """)
  void aWrongValueIsQuotedWithWhatIsAllowed(String json, String setting, String message) {
    ProblemException problem = bind(json).problems().getFirst();
    assertThat(problem.setting()).contains(setting);
    assertThat(problem).hasMessageContaining(message);
  }

  private Bound bind(String json) {
    return form.bind((ObjectNode) Json.MAPPER.readTree(json));
  }
}

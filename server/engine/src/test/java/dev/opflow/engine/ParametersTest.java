package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Overrides;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParametersTest extends TinyFlows {
  @Test
  void aSettingTakesTheDefaultOrTheGivenValue() {
    FlowFile flow =
        flow(
            "{more: {type: 'number', default: 10}}",
            "r read",
            "l roles r",
            "m mean l {offset: {$parameter: 'more'}}");

    assertThat(numbers(run(flow), "m", "prediction")[0]).isEqualTo(1 + 26.5 + 10);
    assertThat(numbers(run(given(flow, "more", "0.5")), "m", "prediction")[0])
        .isEqualTo(1 + 26.5 + 0.5);
    assertThat(fakes.ran).containsExactly("mean");
  }

  @Test
  void aParameterCanBePartOfAPathAndKeepsItsZeros() throws IOException {
    Files.writeString(folder.resolve("day-007.txt"), "5\n");
    FlowFile flow =
        flow(
            "{day: {type: 'text'}}",
            "r read {path: {$text: ['day-', {$parameter: 'day'}, '.txt']}}");

    assertThat(numbers(run(given(flow, "day", "007")), "r", "x")).containsExactly(5);
  }

  @Test
  void textThatLooksLikeAReferenceKeepsItsMeaning() {
    String text = "${p} $p {p} {\"$parameter\": \"p\"}";
    FlowFile flow =
        flow(
            "{p: {type: 'text'}}",
            "r read",
            "a probe r {act: '" + text + "'}",
            "b probe a {act: {$text: ['$', {$parameter: 'p'}]}}");

    run(given(flow, "p", text));

    assertThat(fakes.ran).containsExactly("read", text, "$" + text);
  }

  @Test
  void aParameterThatStandsForASettingLeavesItAtItsDefault() {
    run(flow("{p: {type: 'setting'}}", "r read", "a probe r {act: {$parameter: 'p'}}"));

    assertThat(fakes.ran).containsExactly("read", "nothing");
  }

  @Test
  void anUnknownOrEmptyParameterIsAProblemOfTheSettingThatUsesIt() {
    FlowFile flow =
        flow(
            "{month: {type: 'text'}}",
            "r read",
            "a probe r {act: {$parameter: 'mont'}}",
            "b probe r {act: {$parameter: 'month'}}");

    assertThat(run(flow).problems())
        .map(Problem::toString)
        .containsExactly(
            "a.act: The flow has no parameter \"mont\". Did you mean \"month\"?",
            "b.act: The parameter \"month\" has no default, and needs a value.");
    assertThat(fakes.ran).isEmpty();
  }

  @Test
  void aGivenValueMustHaveTheNameAndTheTypeOfAParameter() {
    FlowFile flow =
        flow(
            "{rows: {type: 'integer'}, day: {type: 'date'}, side: {type: 'text', choices: ['l', 'r']}}");

    assertThatThrownBy(() -> given(flow, "row", "1"))
        .hasMessage("The flow has no parameter \"row\". Did you mean \"rows\"?");
    assertThatThrownBy(() -> given(flow, "rows", "1.5"))
        .hasMessage("The parameter \"rows\" takes a whole number, not 1.5.");
    assertThatThrownBy(() -> given(flow, "day", "2024-02-30")).hasMessageContaining("takes a date");
    assertThatThrownBy(() -> new Overrides(Map.of(), Map.of("side", Json.tree(3))).applyTo(flow))
        .hasMessage("The parameter \"side\" takes one of \"l\", \"r\", not 3.");
  }

  @Test
  void aWrongDeclarationIsNamed() {
    assertThatThrownBy(() -> flow("{'a b': {type: 'txt'}, n: {type: 'number', default: 'x'}}"))
        .hasMessageContainingAll("has only letters", "one of text, integer", "takes a number");
  }

  private static FlowFile flow(String parameters, String... nodes) {
    return with(file(nodes), "parameters", parameters);
  }

  private static FlowFile given(FlowFile flow, String name, String text) {
    return new Overrides(Map.of(), Map.of(name, flow.flow().parameter(name).read(text)))
        .applyTo(flow);
  }

  private RunOutcome run(FlowFile flow) {
    fakes.ran.clear();
    return engine.run(engine.plan(flow.flow(), folder), RunListener.NONE);
  }
}

package dev.opflow.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.Variant;
import dev.opflow.engine.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariantsTest {
  interface Shape {}

  @Variant(id = "circle", title = "Circle")
  record Circle(@Default("1") @Range(above = 0) double radius) implements Shape {}

  @Variant(id = "dot", title = "Dot")
  record Dot() implements Shape {}

  @Variant(id = "red", title = "Red")
  record Red() {}

  record Drawing(@Default("[\"dot\"]") List<Shape> shapes) {}

  private final SettingsForm form =
      new SettingsForm(Drawing.class, List.of(Circle.class, Red.class, Dot.class));

  @Test
  void theFormOffersTheVariantsThatFit() {
    SettingType.ListOf shapes = (SettingType.ListOf) form.settings().getFirst().accepts();

    assertThat(((SettingType.OneOf) shapes.item()).kinds())
        .extracting(SettingType.Alternative::value)
        .containsExactly("circle", "dot");
  }

  @Test
  void aKindAloneTakesItsDefaultsAndAllSurviveARoundTrip() {
    Drawing expected = new Drawing(List.of(new Circle(1), new Dot(), new Circle(2.5)));

    assertThat(bind("['circle', {'kind': 'dot'}, {'kind': 'circle', 'radius': 2.5}]").settings())
        .contains(expected);
    assertThat(form.bind(SettingsForm.toJson(expected)).settings()).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ['red']                           | one of the kinds circle, dot, not "red"
          [{'radius': 2}]                   | one of the kinds circle, dot, not {"radius":2}
          [{'kind': 'circle', 'radios': 2}] | Did you mean "radius"?
          [{'kind': 'circle', 'radius': 0}] | a number above 0, not 0
          """)
  void aMistakeIsNamed(String shapes, String message) {
    assertThat(bind(shapes).problems().getFirst()).hasMessageContaining(message);
  }

  private Bound bind(String shapes) {
    return form.bind(
        Json.MAPPER.createObjectNode().set("shapes", Json.valueOrText(shapes.replace('\'', '"'))));
  }
}

package dev.opflow.engine.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Transform;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Node;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MigrationTest {
  private final Catalog catalog = new Catalog(List.of(new Thrice(), new Unprepared()));

  /** Version 1 took "pct", version 2 "percent", and version 3 takes "share". */
  @Describe(id = "thrice", title = "Thrice", category = Category.COLUMNS, version = 3)
  static class Thrice implements Transform<Thrice.Settings> {
    record Settings(double share) {}

    @Override
    public void migrate(int version, Map<String, Object> settings) {
      if (version == 1) {
        settings.put("percent", settings.remove("pct"));
      } else if (settings.containsKey("percent")) {
        settings.put("share", ((Number) settings.remove("percent")).doubleValue() / 100);
      }
    }

    @Override
    public Step step(Settings settings, Schema schema) {
      return Step.all(List.of());
    }
  }

  @Describe(id = "unprepared", title = "Unprepared", category = Category.COLUMNS, version = 2)
  static final class Unprepared implements Transform<Thrice.Settings> {
    @Override
    public Step step(Thrice.Settings settings, Schema schema) {
      return Step.all(List.of());
    }
  }

  @Test
  void settingsPassThroughEveryVersionInTurn() {
    assertThat(migrated("'operator': 'thrice', 'settings': {'pct': 25}").settings())
        .hasToString("{\"share\":0.25}");
    assertThat(
            migrated("'operator': 'thrice', 'version': 2, 'settings': {'percent': 50}").settings())
        .hasToString("{\"share\":0.5}");
  }

  @Test
  void aFileKeepsAllElseAndIsMigratedOnlyOnce() {
    FlowFile once =
        Migration.of(
            file("'operator': 'thrice', 'title': 'Mine', 'settings': {'other': 0.10, 'pct': 25}"),
            catalog);

    assertThat(once.document().at("/nodes/only"))
        .hasToString(
            "{'operator':'thrice','title':'Mine','settings':{'other':0.10,'share':0.25},'version':3}"
                .replace('\'', '"'));
    assertThat(Migration.of(once, catalog)).isSameAs(once);
  }

  @Test
  void aNodeThatCannotBeMigratedSaysWhyAndStaysAsItIs() {
    Map.of(
            "'operator': 'thrice', 'version': 4",
            "made for version 4 of the operator \"thrice\", and version 3 is installed",
            "'operator': 'unprepared'",
            "cannot update its settings",
            "'operator': 'thrice', 'settings': {'pct': {'$parameter': 'p'}}",
            "failed to update its settings")
        .forEach(
            (node, reason) -> {
              FlowFile file = file(node);
              assertThatThrownBy(() -> migrated(node)).hasMessageContaining(reason);
              assertThat(Migration.of(file, catalog)).isSameAs(file).isEqualTo(file(node));
            });
  }

  private Node migrated(String stated) {
    Node node = file(stated).flow().node("only");
    return Migration.of(node, catalog.find(node.operator()).orElseThrow());
  }

  private static FlowFile file(String node) {
    String text = "{'format': 1, 'nodes': {'only': {%s}}}".formatted(node);
    return FlowFile.parse(text.replace('\'', '"').getBytes(UTF_8));
  }
}

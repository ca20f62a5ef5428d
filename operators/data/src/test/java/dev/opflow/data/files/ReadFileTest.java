package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.data.files.cells.Content;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadFileTest extends ReadingTest implements OperatorContract {
  @Override
  public List<Trial> examples(Path examples) throws IOException {
    Files.writeString(examples.resolve("a.csv"), "Title\nname;n\nAnn;1,5\nNA;?\n");
    for (String name : List.of("a.json", "a.parquet", "a.xlsx")) {
      Trial.of(new WriteFile())
          .in(examples)
          .setting("path", name)
          .input(Tables.of("a,b", "1,x"))
          .run();
    }
    return Stream.of("a.csv", "a.json", "a.parquet", "a.xlsx")
        .map(name -> Trial.of(new ReadFile()).setting("path", name))
        .toList();
  }

  @Test
  void thePlanShowsRowsAndAllThatItInferred() {
    var plan = csv("Title", "name;x;day", "Änn;1,5;25/07/2023").plan();
    assertThat(plan.views())
        .containsExactly(
            new Grid(
                "First rows",
                List.of("name", "x", "day"),
                List.of(List.of("Änn", "1.5", "2023-07-25"))));
    assertThat(plan.inferred().toString())
        .contains(
            "encoding=\"UTF-8\"",
            "separator=\";\"",
            "firstLine=2",
            "header=true",
            "decimal=\"comma\"",
            "dateOrder=\"day-first\"",
            "\"x\":\"number\"");
  }

  @Test
  void whatWasInferredCanBeStated() {
    Trial open = csv("Title", "name;x;day", "Änn;1,5;25/07/2023", "", "Source: us");
    Trial stated = open;
    for (Map.Entry<String, JsonNode> setting : open.plan().inferred().entrySet()) {
      stated = stated.setting(setting.getKey(), setting.getValue());
    }
    assertThat(lines(stated)).isEqualTo(lines(open)).hasSize(2);
  }

  @Test
  void thePlanLooksOnlyAtTheStartAndLeavesOpenWhatThatCannotShow() {
    Trial trial = file("a.csv", "day,late\n" + "01/02/2024,\n".repeat(400_000) + "1,2,3\n");
    var plan = trial.plan();
    assertThat(plan.problems()).isEmpty();
    Schema schema = plan.outputs().get("table").columns().orElseThrow();
    assertThat(schema.column("day").type()).isEqualTo(ColumnType.DATE);
    assertThat(schema.isPending("late")).isTrue();
    assertRefused(trial, "line 400002");
  }

  @Test
  void aStreamGivesTheRowsOfALoadInSmallBatches() throws IOException {
    Trial trial = file("a.csv", "code,v\n" + "1,1\n".repeat(300_000) + "2,0.5\n");
    ReadOptions options = ReadOptions.withTypes(Map.of(new ColumnName("code"), ColumnType.TEXT));
    Content content =
        new TableFiles(List.of(folder.resolve("a.csv")), options, Workers.SERIAL).stream(_ -> {});
    List<Batch> batches = new ArrayList<>();
    content.forEach(batches::add);
    Table streamed = Table.of(content.schema(), batches, Workers.SERIAL);
    assertThat(batches).hasSizeGreaterThan(3);
    assertThat(streamed.schema().column("code").type()).isEqualTo(ColumnType.TEXT);
    assertThat(Tables.numbers(streamed, "v")).isEqualTo(Tables.numbers(trial.run().table(), "v"));
  }
}

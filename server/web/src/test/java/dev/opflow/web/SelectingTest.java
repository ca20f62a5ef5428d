package dev.opflow.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.conditions.Condition;
import dev.opflow.api.selection.Scale;
import dev.opflow.api.selection.Selection;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.table.ColumnType;
import dev.opflow.engine.json.Json;
import dev.opflow.web.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SelectingTest extends RunningServer {
  private static final Request.Span ALL = new Request.Span(0, 10);
  private static final Selection.Picked UP_TO_TWO =
      new Selection.Picked(new Scale("n", ColumnType.INTEGER), new double[] {0.4, 2.6});

  private SocketClient afterRun() throws IOException {
    SocketClient client = open(FLOW, "tab");
    client.ask(new Request.Start(List.of()));
    client.await("slow", "running");
    client.ask(new Request.WrapUp("slow"));
    client.await("slow", "done");
    return client;
  }

  private static Request select(String node, Subject subject) {
    return new Request.Select(node, new Selection(subject, List.of(UP_TO_TWO)));
  }

  @Test
  void aSelectionNamesItsTableAndCountsItsRows() throws IOException {
    SocketClient client = afterRun();
    JsonNode selected = client.ask(select("slow", Subject.INPUT));
    assertThat(selected.path("node").asString()).isEqualTo("read");
    assertThat(selected.path("conditions"))
        .isEqualTo(Json.tree(List.of(Condition.between("n", "1", "2"))));
    assertThat(selected.at("/table/rows").asInt()).isEqualTo(2);
    assertThat(selected.at("/table/missing").toString()).isEqualTo("[0,1]");
    assertThat(selected.path("outOf").asInt()).isEqualTo(4);

    assertThat(client.ask(select("read", Subject.INPUT.onOutput())).at("/table/rows").asInt())
        .isEqualTo(2);
    assertThat(client.refusal(select("read", Subject.INPUT))).contains("no table");
  }

  @Test
  void selectedRowsAreSortedAndKeepTheirNumbers() throws IOException {
    Request.TableQuery sorted =
        new Request.ReadPage("read", "table", ALL, ALL, Optional.of(new Request.Order("n", true)));
    SocketClient client = afterRun();
    JsonNode page =
        client.ask(new Request.Among(List.of(Condition.between("n", "1", "2")), sorted));
    assertThat(page.path("cells").toString()).isEqualTo("[[\"2\",\"fig\"],[\"1\",null]]");
    assertThat(page.path("rowNumbers").toString()).isEqualTo("[3,1]");
    assertThat(client.refusal(new Request.Among(List.of(Condition.between("m", "1", "2")), sorted)))
        .contains("no column \"m\"");
  }

  @Test
  void aStaleChartNeverShowsRowsThatItDidNotDraw() throws IOException {
    SocketClient client = afterRun();
    Files.writeString(workspace.resolve("data/small.csv"), "n\n1\n");
    client.await("slow", "stale");
    client.run("read");
    assertThat(client.refusal(select("slow", Subject.INPUT))).contains("Run its node again");
  }
}

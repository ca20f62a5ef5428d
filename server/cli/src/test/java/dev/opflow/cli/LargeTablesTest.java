package dev.opflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.web.protocol.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Tables of several batches, with next to no memory for them. */
class LargeTablesTest extends Terminal {
  private static final String FLOW =
      """
      {"format": 1, "nodes": {
        "read": {"operator": "read-file", "settings": {"path": "rows.csv"}},
        "sort": {"operator": "sql", "inputs": {"table": "read"},
                 "settings": {"query": "SELECT * FROM input ORDER BY city, id"}},
        "split": {"operator": "split", "inputs": {"table": "sort"}, "settings": {"stratify": "sold"}},
        "roles": {"operator": "set-roles", "inputs": {"table": "split"}, "settings": {"label": "sold"}},
        "impute": {"operator": "impute", "inputs": {"table": "roles"}},
        "scale": {"operator": "scale", "inputs": {"table": "impute"}},
        "learn": {"operator": "mlp-classifier", "inputs": {"table": "scale"},
                  "settings": {"preset": "textbook", "hidden": [4], "maxIterations": 1}},
        "score": {"operator": "evaluate", "inputs": {"table": "learn"}},
        "write": {"operator": "write-file", "inputs": {"table": "learn"}, "settings": {"path": "out.csv"}}
      }}
      """;

  private Path flow;

  @BeforeEach
  void writeRows() throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    StringBuilder rows = new StringBuilder("id,city,size,count,sold\n");
    for (int row = 0; row < 140_000; row++) {
      double size = random.nextGaussian();
      rows.append("row ").append(row).append(",city ").append(random.nextInt(5));
      rows.append(',').append(row % 20 == 0 ? "" : size).append(',').append(random.nextInt(9));
      rows.append(size + random.nextGaussian() > 0 ? ",yes\n" : ",no\n");
    }
    file("rows.csv", rows.toString());
    flow = file("large.flow.json", FLOW);
  }

  @Test
  void resultsDoNotDependOnWhereTheTablesAre() throws IOException {
    JsonNode inMemory = opflow("run", flow, "--json", "--no-cache").json();
    Path expected = Files.move(folder.resolve("out.csv"), folder.resolve("expected.csv"));

    for (boolean cached : List.of(false, true)) {
      JsonNode onDisk = opflow("run", flow, "--json", "--memory-size", 1).json();

      assertThat(onDisk.at("/nodes/learn/cached").asBoolean()).isEqualTo(cached);
      assertThat(onDisk.at("/nodes/score/report/test"))
          .isNotEmpty()
          .isEqualTo(inMemory.at("/nodes/score/report/test"));
      assertThat(Files.mismatch(folder.resolve("out.csv"), expected)).isEqualTo(-1);
    }
  }

  @Test
  void pastTheDiskBudgetTheNodeFailsWithTheRemedy() {
    Answer answer = opflow("run", flow, "--json", "--memory-size", 8, "--temporary-size", 1);

    assertThat(answer.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(answer.json().at("/problems/0/node").asString()).isEqualTo("read");
    assertThat(answer.json().at("/problems/0/message").asString()).contains("--temporary-size");
  }
}

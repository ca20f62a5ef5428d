package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.history.KeptResults;
import dev.opflow.engine.history.RestoredFlow;
import dev.opflow.engine.history.RunRecord;
import dev.opflow.engine.run.RunListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecordedComponentsTest extends RecordedFlows {
  @BeforeEach
  void nestTwoComponents() throws IOException {
    save("parts/outer", "in table-input", "k inner.flow.json in", "out table-output k");
    saveInner("old");
  }

  @Test
  void aRunHoldsItsComponentsAndTheirResultsWhileTheyAreUnchanged() throws IOException {
    RunRecord record = recordOf(record("r read", "c parts/outer.flow.json r"));

    assertThat(record.components())
        .containsOnlyKeys("parts/outer.flow.json", "parts/inner.flow.json");
    assertThat(new KeptResults(engine, record).result("c").orElseThrow().tables())
        .containsKey("table");
    assertThat(RestoredFlow.of(engine, record))
        .isEqualTo(new RestoredFlow(record.document(), List.of()));

    saveInner("new");
    assertThat(new KeptResults(engine, record).result("c")).isEmpty();
  }

  @Test
  void aRestoredFlowRunsItsComponentsAsTheyWereAndLeavesTodaysAlone() throws IOException {
    RunRecord record = recordOf(record("r read", "c parts/outer.flow.json r"));
    saveInner("new");

    RestoredFlow restored = RestoredFlow.of(engine, record);

    restart(0);
    fakes.ran.clear();
    engine.run(engine.plan(FlowFile.of(restored.document()).flow(), folder), RunListener.NONE);
    assertThat(fakes.ran).containsExactly("read", "old");
    assertThat(restored.copies()).hasSize(2).allMatch(path -> path.startsWith("parts/"));
    assertThat(RestoredFlow.of(engine, record)).as("a second time").isEqualTo(restored);
    run("r read", "c parts/outer.flow.json r");
    assertThat(fakes.ran).containsExactly("read", "new");
  }

  private void saveInner(String act) throws IOException {
    save(
        "parts/inner",
        "in table-input",
        "p probe in {act: '%s'}".formatted(act),
        "out table-output p");
  }

  private void save(String name, String... nodes) throws IOException {
    Path path = folder.resolve(name + FlowFile.SUFFIX);
    Files.createDirectories(path.getParent());
    Files.write(path, file(nodes).bytes());
  }
}

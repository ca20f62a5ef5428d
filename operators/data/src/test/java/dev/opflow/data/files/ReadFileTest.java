package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadFileTest {
  @Test
  void whatWasWrittenIsReadBack(@TempDir Path folder) {
    Table table = Tables.of("code:text,n,x", "007,1,0.5", "8,,1.5");
    Trial.of(new WriteFile()).in(folder).settings("{path: 'a.csv'}").input(table).run();
    Table read = Trial.of(new ReadFile()).in(folder).settings("{path: 'a.csv'}").run().table();
    assertThat(read.schema()).isEqualTo(table.schema());
    assertThat(Tables.lines(read)).isEqualTo(Tables.lines(table));
  }
}

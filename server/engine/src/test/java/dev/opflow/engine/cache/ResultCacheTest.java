package dev.opflow.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Yield;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultCacheTest {
  private static final Inputs<Product> NO_INPUTS = new Inputs<>(Map.of());

  private final Codec codec = new Codec(new Catalog(List.of()));
  private final List<String> texts =
      IntStream.range(0, 1_000).mapToObj(row -> row + " é".repeat(100)).toList();

  @TempDir Path folder;

  @Test
  void manyTextsComeBackInTheirRows() {
    Table table = storedAndLoaded(4_000_000).orElseThrow().tables().get("table");
    Texts cells = (Texts) table.whole().values("text");

    assertThat(IntStream.of(cells.codes()).mapToObj(code -> cells.dictionary()[code]))
        .isEqualTo(texts);
  }

  /** They have 303 KB, and their codes 4. */
  @Test
  void textsCountTowardsTheQuarterThatOneResultMayTake() {
    assertThat(storedAndLoaded(1_000_000)).isEmpty();
  }

  private Optional<Result> storedAndLoaded(long cacheBytes) {
    Batch rows = Batch.of(texts.size(), Map.of("text", Values.parse(ColumnType.TEXT, texts)));
    Table table =
        Table.of(Schema.of(Column.of("text", ColumnType.TEXT)), List.of(rows), Workers.SERIAL);
    Yield given =
        new Yield(
            Map.of("table", new Product.OfTable(table)),
            List.of(),
            List.of(),
            Optional.empty(),
            false);
    Result result = new Result(Summary.of("key", 0, given, Workers.SERIAL), given.products());
    try (ResultCache cache = open(cacheBytes)) {
      cache.store("key", result, NO_INPUTS, codec, Workers.SERIAL);
    }
    try (ResultCache cache = open(cacheBytes)) {
      return cache.load("key", NO_INPUTS, codec, Workers.SERIAL);
    }
  }

  private ResultCache open(long bytes) {
    return new ResultCache(
        folder.resolve("cache"), bytes, new FaultLog(folder.resolve("faults.log")));
  }
}

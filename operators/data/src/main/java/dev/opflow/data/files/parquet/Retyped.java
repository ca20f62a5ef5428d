package dev.opflow.data.files.parquet;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.CellsBuilder;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.types.TypeOptions;
import dev.opflow.data.files.types.TypedTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Parquet files with the user's types and missing values. The columns that these affect are read
 * from their spelling, as those of any other file are, and are held in memory.
 */
public final class Retyped implements Content {
  private final ParquetFiles files;
  private final Schema retyped;
  private final Batch rows;

  private Retyped(ParquetFiles files, Schema retyped, Batch rows) {
    this.files = files;
    this.retyped = retyped;
    this.rows = rows;
  }

  /** The files as the options want them. */
  public static Content of(ParquetFiles files, TypeOptions options, Visit visit)
      throws IOException {
    Schema affected =
        files
            .schema()
            .where(
                column -> !options.missing().isEmpty() || typeOf(column, options) != column.type());
    if (affected.columns().isEmpty()) {
      return files;
    }
    Map<ColumnName, ColumnType> types = new LinkedHashMap<>();
    affected.columns().forEach(column -> types.put(column.reference(), typeOf(column, options)));
    List<Block> blocks = spell(files, affected);
    TypedTable table =
        TypedTable.load(
            () -> Cursor.over(blocks),
            new TypeOptions(
                types, options.missing(), options.decimal(), options.dateOrder(), false),
            visit.workers(),
            visit.inferences());
    if (table.question().isPresent() && !visit.isPreview()) {
      throw table.question().get();
    }

    return new Retyped(files, table.schema(), Batch.concat(table.batches()));
  }

  @Override
  public Schema schema() {
    return files.schema().map(column -> retyped.find(column.name()).orElse(column));
  }

  @Override
  public void forEach(Consumer<Batch> take) {
    AtomicInteger done = new AtomicInteger();
    files.forEach(
        batch -> {
          int start = done.getAndAdd(batch.rowCount());
          Batch slice = rows.slice(start, start + batch.rowCount());
          take.accept(
              batch.with(retyped.names().stream().collect(toMap(name -> name, slice::values))));
        });
  }

  private static ColumnType typeOf(Column column, TypeOptions options) {
    return options.types().getOrDefault(column.reference(), column.type());
  }

  private static List<Block> spell(ParquetFiles files, Schema columns) {
    Provenance provenance = new Provenance("row", "", Provenance.Habit.POINT);
    List<String> names = columns.names();
    List<Block> blocks =
        new ArrayList<>(
            List.of(new Block(provenance, names, Set.of(), new CellsBuilder().build())));
    AtomicLong done = new AtomicLong();
    files.forEach(
        columns,
        batch -> {
          List<Values> values = names.stream().map(batch::values).toList();
          CellsBuilder cells = new CellsBuilder();
          for (int row = 0; row < batch.rowCount(); row++) {
            for (int column = 0; column < values.size(); column++) {
              String text = requireNonNullElse(values.get(column).text(row), "");
              if (values.get(column).type().isNumeric()) {
                cells.number(column, text);
              } else {
                cells.text(column, text);
              }
            }
            cells.endRow(done.incrementAndGet(), false);
          }
          blocks.add(new Block(provenance, names, Set.of(), cells.build()));
        });
    return blocks;
  }
}

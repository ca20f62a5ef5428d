package dev.opflow.data.files.parquet;

import static java.util.stream.Collectors.toMap;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.types.TypeOptions;
import dev.opflow.data.files.types.TypedTable;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Parquet files with the user's types and missing values. The columns that these affect are read
 * from their spelling, as those of any other file are.
 */
public final class Retyped implements Content {
  private final ParquetFiles files;
  private final Schema retyped;

  /** The retyped columns of each batch that the files give. */
  private final List<Batch> rows;

  private Retyped(ParquetFiles files, Schema retyped, List<Batch> rows) {
    this.files = files;
    this.retyped = retyped;
    this.rows = rows;
  }

  /** The files as the options want them. */
  public static Content of(ParquetFiles files, TypeOptions options, Visit visit)
      throws IOException {
    Schema affected = affected(files.schema(), options);
    if (affected.columns().isEmpty()) {
      return files;
    }

    List<Batch> stored = files.batches(affected);
    TypedTable table =
        TypedTable.load(
            () -> new Spelled(stored, affected.names(), 0),
            stated(affected, options),
            visit.workers(),
            visit.inferences());
    if (table.question().isPresent() && !visit.isPreview()) {
      throw table.question().get();
    }

    return new Retyped(files, table.schema(), table.batches());
  }

  @Override
  public Schema schema() {
    return files.schema().map(column -> retyped.find(column.name()).orElse(column));
  }

  @Override
  public void forEach(Consumer<Batch> take) {
    Iterator<Batch> rest = rows.iterator();
    files.forEach(
        batch -> {
          Batch cells = rest.next();
          take.accept(
              batch.with(retyped.names().stream().collect(toMap(name -> name, cells::values))));
        });
  }

  /** The columns that the options may change. */
  static Schema affected(Schema stored, TypeOptions options) {
    return stored.where(
        column -> !options.missing().isEmpty() || typeOf(column, options) != column.type());
  }

  /** The options by which those columns are read from their spelling. */
  static TypeOptions stated(Schema affected, TypeOptions options) {
    Map<ColumnName, ColumnType> types = new LinkedHashMap<>();
    affected.columns().forEach(column -> types.put(column.reference(), typeOf(column, options)));
    return new TypeOptions(types, options.missing(), options.decimal(), options.dateOrder(), false);
  }

  private static ColumnType typeOf(Column column, TypeOptions options) {
    return options.types().getOrDefault(column.reference(), column.type());
  }
}

package dev.opflow.api.onnx;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The columns that a step or a predictor reads, as tensors. */
public final class OnnxRows {
  private final Schema schema;
  private final Map<String, Tensor> cells = new HashMap<>();

  /** These columns, each with its cells. */
  public OnnxRows(List<Column> columns, Function<Column, Tensor> cellsOf) {
    schema = Schema.of(columns);
    columns.forEach(column -> cells.put(column.name(), cellsOf.apply(column)));
  }

  /**
   * A column, of the shape {@code [N, 1]}. Text is strings, with "" for a missing cell. All else is
   * doubles as {@link Values#numbers} gives them, with NaN for a missing cell.
   */
  public Tensor cells(ColumnName column) {
    return requireNonNull(cells.get(column.name()), column.name());
  }

  /** A column's type. */
  public ColumnType type(ColumnName column) {
    return schema.column(column).type();
  }

  /** These columns with no rows, on which a step shows what it calls its outputs. */
  public Batch empty() {
    return Batch.empty(schema.columns());
  }

  /** Whether each cell is empty. */
  public Tensor isMissing(ColumnName column) {
    return type(column) == ColumnType.TEXT
        ? cells(column).test("Equal", Tensor.of(""))
        : cells(column).test("IsNaN");
  }

  /**
   * The index of each cell among some categories, which are spelled as {@link Values#text} does.
   *
   * @param other the index of any other value
   * @param missing the index of an empty cell
   */
  public Tensor indexAmong(ColumnName column, List<String> categories, int other, int missing) {
    List<@Nullable String> keys = new ArrayList<>();
    LongStream.Builder indexes = LongStream.builder();
    for (int index = 0; index < categories.size(); index++) {
      if (canOccur(categories.get(index), type(column))) {
        keys.add(categories.get(index));
        indexes.add(index);
      }
    }
    keys.add(null);
    return cells(column)
        .apply(
            "ai.onnx.ml.LabelEncoder",
            Element.INT64,
            Map.of(
                "keys_tensor", Tensor.of(Values.parse(type(column), keys)),
                "values_tensor", Tensor.indexes(indexes.add(missing).build().toArray()),
                "default_tensor", Tensor.indexes(other)));
  }

  /** Whether some cell of that type is spelled like this. */
  private static boolean canOccur(String category, ColumnType type) {
    try {
      return !category.isEmpty() && category.equals(Values.parse(type, List.of(category)).text(0));
    } catch (ProblemException _) {
      return false;
    }
  }
}

package dev.opflow.onnx;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.model.Scoring;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.NotInOnnxException;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.MissingMarks;
import dev.opflow.api.table.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The steps behind some columns, as tensors that start at the raw columns. */
final class Pipeline {
  private final Map<String, Tensor> inputs = new HashMap<>();
  private final Map<Derivation, Map<String, Tensor>> outputs = new HashMap<>();

  Pipeline(List<Column> columns) {
    Lineage lineage = new Lineage(columns);
    lineage.sources().forEach(source -> inputs.put(source.name(), unmarked(source)));
    lineage.derivations().forEach(made -> outputs.put(made, translate(made, rows(made.inputs()))));
  }

  /** Refuses what is certain to be refused. A planned step has learned nothing to translate yet. */
  static void check(List<Column> columns) {
    for (Derivation made : new Lineage(columns).derivations()) {
      if (!made.learned() || !(made.step() instanceof OnnxStep)) {
        translate(made, new OnnxRows(made.inputs(), Tensor::input));
      }
    }
  }

  OnnxRows rows(List<Column> columns) {
    return new OnnxRows(columns, this::cells);
  }

  /** A raw column, missing where it has a value that its reader took as missing. */
  private static Tensor unmarked(Column source) {
    MissingMarks marks = MissingMarks.of(source);
    Tensor cells = Tensor.input(source);
    if (source.type() == ColumnType.TEXT) {
      for (String mark : new TreeSet<>(marks.texts())) {
        cells = cells.replace(cells.test("Equal", Tensor.of(mark)), Tensor.of(""));
      }
    } else {
      for (double mark : marks.numbers(source.type())) {
        cells = cells.replace(cells.test("Equal", mark), Double.NaN);
      }
    }
    return cells;
  }

  private Tensor cells(Column column) {
    if (!(column.origin() instanceof Origin.Derived(Derivation made, String output))) {
      return requireNonNull(inputs.get(column.name()));
    }
    Tensor cells = requireNonNull(outputs.get(made)).get(output);
    if (cells == null || cells.element() != Element.of(column.type())) {
      throw new IllegalStateException(
          "%s gives no ONNX tensor of %s for \"%s\""
              .formatted(made, Element.of(column.type()), output));
    }
    return cells;
  }

  private static Map<String, Tensor> translate(Derivation made, OnnxRows rows) {
    try {
      return switch (made.step()) {
        case OnnxStep step -> step.toOnnx(rows);
        case Scoring scoring -> Decision.of(scoring, rows).columns(scoring, rows);
        default -> throw new NotInOnnxException("express it");
      };
    } catch (NotInOnnxException refusal) {
      throw Refusals.ofStep(made, refusal);
    }
  }
}

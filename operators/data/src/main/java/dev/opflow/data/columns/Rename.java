package dev.opflow.data.columns;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Transform;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.OnnxStep;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Findings;
import dev.opflow.data.shape.Origins;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives columns other names. */
@Describe(
    id = "rename",
    title = "Rename columns",
    category = Category.COLUMNS,
    icon = "forms",
    help = "Gives columns other names. A model still takes raw rows under the old ones.")
public final class Rename implements Transform<Rename.Settings> {
  /** The new name of each column that gets one. */
  public record Settings(@Label("New names") Map<ColumnName, String> names) {}

  record Renamed(ColumnName column, String name) implements OnnxStep {
    @Override
    public Batch apply(Batch rows) {
      return rows.renamed(Map.of(column.name(), name));
    }

    @Override
    public Map<String, Tensor> toOnnx(OnnxRows rows) {
      return Map.of(name, rows.cells(column));
    }
  }

  @Override
  public Step step(Settings settings, Schema schema) {
    if (settings.names().isEmpty()) {
      throw new ProblemException("names", "Choose a column, and give it a new name.");
    }
    Set<String> taken =
        new HashSet<>(
            schema.where(column -> !settings.names().containsKey(column.reference())).names());
    List<Renamed> steps = new ArrayList<>();
    settings
        .names()
        .forEach(
            (column, name) -> {
              if (name.isBlank()) {
                throw new ProblemException("names", "Give \"%s\" a new name.".formatted(column));
              } else if (!taken.add(name)) {
                throw new ProblemException(
                    "names",
                    "Two columns would be called \"%s\". Give one of them another name."
                        .formatted(name));
              } else if (!name.equals(column.name())) {
                steps.add(
                    new Renamed(
                        Origins.requireData("names", schema.column(column)).reference(), name));
              }
            });
    return Step.all(steps);
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Map<String, String> newNames = new HashMap<>();
    settings.names().forEach((column, name) -> newNames.put(column.name(), name));
    context.output(
        Port.TABLE,
        table.transform(
            table.schema().after(step(settings, table.schema())), rows -> rows.renamed(newNames)));
    Findings names = new Findings("New names", "Column", "New name");
    settings.names().forEach(names::add);
    names.show(context);
  }
}

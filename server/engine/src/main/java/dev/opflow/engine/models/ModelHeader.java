package dev.opflow.engine.models;

import dev.opflow.api.model.Assessment;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Provenance;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.ColumnType;
import java.util.List;
import java.util.Optional;

/**
 * What a model file says of itself. It is read without the weights, and without any plugin.
 *
 * @param fingerprint see {@link Model#fingerprint}
 * @param inputs the raw columns that the model needs, in order
 * @param isRefitted see {@link Assessment#isRefitted}
 * @param scores on held-out rows
 */
public record ModelHeader(
    int format,
    String fingerprint,
    Task task,
    String label,
    List<String> classes,
    List<RawColumn> inputs,
    boolean isRefitted,
    List<Assessment.Scores> scores,
    Optional<Provenance> provenance) {
  /** The format that this release writes, and the newest that it reads. */
  public static final int FORMAT = 1;

  /** A column that the model needs. */
  public record RawColumn(String name, ColumnType type) {}

  static ModelHeader of(Model model) {
    return new ModelHeader(
        FORMAT,
        model.fingerprint(),
        model.signature().task(),
        model.signature().label().name(),
        model.classes().names(),
        model.requiredColumns().stream()
            .map(column -> new RawColumn(column.name(), column.type()))
            .toList(),
        model.isRefitted(),
        model.assessment().map(Assessment::scores).orElse(List.of()),
        model.provenance());
  }
}

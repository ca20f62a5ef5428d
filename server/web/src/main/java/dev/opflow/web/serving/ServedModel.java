package dev.opflow.web.serving;

import dev.opflow.api.model.Provenance;
import dev.opflow.api.view.RowForm.RowField;
import java.util.List;
import java.util.Optional;

/**
 * What the editor shows of a name in the models folder.
 *
 * @param version the one that answers, if any does
 * @param problem why the file as it is now is not that one
 */
public record ServedModel(String name, Optional<ServedVersion> version, Optional<String> problem) {
  /**
   * A model that answers.
   *
   * @param modified in milliseconds since 1970
   * @param flow the name of the flow that trained it
   * @param fields its inputs, each with a typical value
   */
  public record ServedVersion(
      int number,
      String fingerprint,
      long modified,
      String label,
      Optional<String> flow,
      List<RowField> fields) {}

  static List<ServedModel> of(List<Servable> all) {
    return all.stream().map(ServedModel::of).toList();
  }

  static ServedModel of(Servable servable) {
    return new ServedModel(
        servable.name(), servable.version().map(ServedModel::describe), servable.problem());
  }

  private static ServedVersion describe(Version version) {
    return new ServedVersion(
        version.number(),
        version.fingerprint(),
        version.modified(),
        version.model().signature().label().name(),
        version.model().provenance().map(Provenance::flow),
        version.fields());
  }
}

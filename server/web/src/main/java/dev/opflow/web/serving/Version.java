package dev.opflow.web.serving;

import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Column;
import dev.opflow.api.view.RowForm.RowField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One version of a model, ready to answer.
 *
 * @param number as the file's list of versions counts it
 * @param modified when the file was written, in milliseconds since 1970
 * @param fields the inputs in their order, each with a typical value
 */
record Version(
    int number,
    long modified,
    Model model,
    String fingerprint,
    List<RowField> fields,
    Predictions predictions) {

  /** Prepares a model, and has it answer once, so that no caller waits for a library to load. */
  static Version of(int number, long modified, Model model, Executor threads) {
    List<RowField> fields = fields(model);
    Predictions predictions = new Predictions(model, threads);
    predictions.rehearse(fields.stream().map(RowField::value).toList());
    return new Version(number, modified, model, model.fingerprint(), fields, predictions);
  }

  private static List<RowField> fields(Model model) {
    Map<String, Input> noted = new HashMap<>();
    for (Input input : model.inputs()) {
      List<Column> sources = input.column().sources();
      if (sources.size() == 1 && sources.getFirst().type() == input.column().type()) {
        noted.putIfAbsent(sources.getFirst().name(), input);
      }
    }
    return model.requiredColumns().stream()
        .map(column -> field(column, noted.get(column.name())))
        .toList();
  }

  private static RowField field(Column column, @Nullable Input input) {
    return input == null
        ? new RowField(column.name(), column.type(), "", List.of(), Double.NaN, Double.NaN)
        : RowField.of(column.name(), input, input.typical());
  }
}

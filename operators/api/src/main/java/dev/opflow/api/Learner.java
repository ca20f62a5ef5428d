package dev.opflow.api;

import dev.opflow.api.model.Model;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.Set;

/**
 * An operator that learns to predict the label. It outputs a model that takes raw rows, and the
 * input table with that model's predictions.
 */
public interface Learner<S extends Record> extends Operator<S> {
  /** Whether the label is a class or a number. */
  Task task();

  /** Learns from the training rows, of which there is at least one. */
  Predictor fit(S settings, Training training, Fitting fitting);

  @Override
  default List<Port> outputs() {
    return List.of(Port.TABLE, Port.MODEL);
  }

  @Override
  default Set<Trait> traits() {
    return Set.of(Trait.LEARNS, Trait.WHOLE_TABLE);
  }

  @Override
  default void plan(S settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    Signature signature = Signature.of(task(), schema);
    planning.output(Port.MODEL, signature);
    planning.output(
        Port.TABLE, signature.scored(schema.where(column -> column.role() != Role.SAMPLING)));
  }

  @Override
  default void run(S settings, Context context) {
    Table table = context.input(Port.TABLE);
    Training training = Training.of(task(), table, context);
    Model model =
        new Model(training.signature(), training.classes(), fit(settings, training, context));
    context.output(Port.MODEL, model);
    context.output(
        Port.TABLE,
        model.score(context.isTrial() ? table.part(Part.TEST) : table.withoutAddedRows()));
  }
}

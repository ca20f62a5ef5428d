package dev.opflow.api;

import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import java.util.Set;

/** An operator that learns a step from the training rows, and applies it to all rows. */
public interface Preprocessor<S extends Record> extends Operator<S> {
  /** Learns the step. The table has the real training rows only, and may have none. */
  Step fit(S settings, Table training, Fitting fitting);

  @Override
  default Set<Trait> traits() {
    return Set.of(Trait.LEARNS);
  }

  /**
   * Fits on no rows. Override this where the rows decide which columns come out, or their types.
   */
  @Override
  default void plan(S settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    Step step = fit(settings, Table.empty(schema).withoutAddedRows(), Fitting.SILENT);
    planning.output(Port.TABLE, schema.afterFitted(step));
  }

  @Override
  default void run(S settings, Context context) {
    Table table = context.input(Port.TABLE);
    context.output(Port.TABLE, table.mapFitted(fit(settings, table.part(Part.TRAIN), context)));
  }
}

package dev.opflow.api;

import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;

/** An operator that changes columns row by row and learns nothing, such as a formula. */
public interface Transform<S extends Record> extends Operator<S> {
  /** The step that these settings mean for tables of this schema. */
  Step step(S settings, Schema schema);

  @Override
  default void plan(S settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    planning.output(Port.TABLE, schema.after(step(settings, schema)));
  }

  @Override
  default void run(S settings, Context context) {
    Table table = context.input(Port.TABLE);
    context.output(Port.TABLE, table.map(step(settings, table.schema())));
  }
}

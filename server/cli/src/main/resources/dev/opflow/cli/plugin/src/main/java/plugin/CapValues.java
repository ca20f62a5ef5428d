package plugin;

import dev.opflow.api.*;
import dev.opflow.api.settings.*;
import dev.opflow.api.table.*;

@Describe(
    id = "{{name}}",
    title = "Cap large values",
    category = Category.PREPARE,
    help = "Lowers the largest values of a column to a limit that the training rows give.",
    icon = "arrow-bar-to-down")
public final class CapValues implements Preprocessor<CapValues.Settings> {
  /** The form, with its defaults and checks. */
  public record Settings(
      @Help("The column to cap") @Numeric ColumnName column,
      @Help("The share of values that stay as they are") @Default("0.99") @Range(min = 0.5, max = 1)
          double quantile) {}

  /** What is learned. It goes into models, which repeat it on new rows. */
  record Cap(ColumnName column, double limit) implements Step {
    @Override
    public Batch apply(Batch rows) {
      return rows.map(column, value -> value > limit ? limit : value);
    }
  }

  /** Sees the training rows alone, so nothing leaks from the test rows. */
  @Override
  public Step fit(Settings settings, Table training, Fitting fitting) {
    return new Cap(settings.column(), training.quantile(settings.column(), settings.quantile()));
  }
}

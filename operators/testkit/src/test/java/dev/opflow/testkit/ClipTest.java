package dev.opflow.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Preprocessor;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The smallest useful operator keeps the contract. */
class ClipTest implements OperatorContract {
  @Describe(id = "clip-example", title = "Clip outliers", category = Category.PREPARE)
  static final class Clip implements Preprocessor<Clip.Settings> {
    record Settings(
        @Numeric ColumnName column, @Default("0.75") @Range(min = 0.5, max = 1) double quantile) {}

    record Cap(ColumnName column, double limit) implements Step {
      @Override
      public Batch apply(Batch rows) {
        return rows.map(column, value -> Math.min(value, limit));
      }
    }

    @Override
    public Step fit(Settings settings, Table training, Fitting fitting) {
      return new Cap(settings.column(), training.quantile(settings.column(), settings.quantile()));
    }
  }

  private final Trial trial =
      Trial.of(new Clip())
          .settings("{column: 'x'}")
          .input(Tables.of("x", "1", "2", "3", "4", "50"));

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(trial);
  }

  @Override
  public List<String> languages() {
    return List.of();
  }

  @Test
  void largeValuesAreLoweredToTheQuantile() {
    assertThat(Tables.numbers(trial.run().table(), "x")).containsExactly(1, 2, 3, 4, 4);
  }
}

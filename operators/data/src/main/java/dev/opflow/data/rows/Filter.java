package dev.opflow.data.rows;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.conditions.Match;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.shape.Action;
import dev.opflow.data.shape.RowCounts;
import dev.opflow.data.sql.Expression;
import java.util.List;
import java.util.Optional;

/** Keeps or removes the rows that pass some conditions. */
@Describe(
    id = "filter",
    title = "Filter rows",
    category = Category.ROWS,
    icon = "filter",
    help = "Keeps or removes the rows that pass your conditions. A model still scores every row.")
public final class Filter implements Operator<Filter.Settings> {
  /** The conditions, by pointing or in SQL or both. */
  public record Settings(
      @Help("What happens to the rows that pass") @Default("keep") Action action,
      List<Condition> conditions,
      @Label("A row must pass") @Default("all") Match match,
      @Help("A further condition in SQL, such as price > 2 * cost")
          @Advanced
          @Widget(Widget.Kind.SQL)
          Optional<String> expression) {
    Optional<String> sql() {
      return expression.filter(text -> !text.isBlank());
    }
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    planning.output(Port.TABLE, schema);
    if (settings.conditions().isEmpty() && settings.sql().isEmpty()) {
      throw new ProblemException("conditions", "Add a condition.");
    }
    Match.check("conditions", settings.conditions(), schema);
    settings.sql().flatMap(sql -> Expression.plan(sql, planning)).ifPresent(Filter::requireBoolean);
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Optional<Expression> expression =
        settings.sql().flatMap(sql -> Expression.compile(sql, table.schema()));
    Workers workers = context.workers();
    Table kept =
        table.transform(
            table.schema(),
            rows -> {
              boolean[] passes = settings.match().passing(settings.conditions(), rows);
              expression.ifPresent(
                  sql -> settings.match().include(passes, isTrue(sql.evaluate(rows, workers))));
              return Gather.marked(
                  rows, settings.action() == Action.KEEP ? passes : Match.opposite(passes), 0);
            });
    RowCounts.output(table, kept, context);
  }

  private static void requireBoolean(Expression expression) {
    if (expression.type() != ColumnType.BOOLEAN) {
      throw new ProblemException(
          "expression",
          "A condition must be true or false, and this is of the type %s. Compare it with something, as in price > 10."
              .formatted(expression.type()));
    }
  }

  private static boolean[] isTrue(Values answers) {
    long[] longs = ((Longs) answers).longs();
    boolean[] passes = new boolean[longs.length];
    for (int row = 0; row < passes.length; row++) {
      passes[row] = longs[row] == 1;
    }
    return passes;
  }
}

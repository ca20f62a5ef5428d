package dev.opflow.ship;

import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.classic.linear.LogisticClassifier;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Small tables and the models that are learned from them. */
public final class Samples {
  private Samples() {}

  /** Customers who leave when they have called often. Every fifth is a test row. */
  public static Table customers() {
    return customers(1, 200, 0);
  }

  /** Other such customers, who may call more. */
  public static Table customers(long seed, int rows, int extraCalls) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> lines = new ArrayList<>(List.of("calls, plan, left:label, part:part"));
    for (int row = 0; row < rows; row++) {
      int calls = extraCalls + random.nextInt(10);
      boolean left = calls + random.nextInt(3) > 7;
      lines.add(
          "%d,%s,%s,%s"
              .formatted(
                  calls,
                  random.nextBoolean() ? "basic" : "plus",
                  left ? "yes" : "no",
                  row % 5 == 0 ? "test" : "train"));
    }
    return Tables.of(lines.toArray(String[]::new));
  }

  /** The rows without their parts. */
  public static Table unsplit(Table table) {
    return table.withSchema(table.schema().where(column -> column.role() != Role.PART));
  }

  /** A learner of who leaves. */
  public static Trial learner() {
    return Trial.of(new LogisticClassifier()).input(customers());
  }
}

package dev.opflow.prepare.balance;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Sampling;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.prepare.fitting.Target;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Resamples the training rows. It makes no step, so a model never repeats it. */
@Describe(
    id = "balance",
    title = "Balance classes",
    category = Category.PREPARE,
    icon = "scale",
    help =
        "Evens out the classes that the model is trained on, so that it does not overlook a rare one. Scores and written files keep the real rows.")
public final class Balance implements Operator<Balance.Settings> {

  /** How the classes are evened out. */
  public enum Method {
    @Label("Copy rows of rare classes")
    OVERSAMPLE,
    @Label("Skip rows of common classes")
    UNDERSAMPLE,
    @Label("Invent similar rows (SMOTE)")
    SMOTE
  }

  /** How to balance, and how far. */
  public record Settings(
      @Help("How the classes are evened out") @Default("oversample") Method method,
      @Help("The size of the smallest class afterwards, as a share of the largest")
          @Default("1")
          @Range(above = 0, max = 1)
          double ratio,
      @Help("A new row lies between a real one and one of this many nearest rows of its class")
          @Default("5")
          @Range(min = 1, max = 100)
          @ShownWhen(setting = "method", is = "smote")
          int neighbours) {}

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.LEARNS, Trait.WHOLE_TABLE);
  }

  /** To copy or skip rows, the driver needs only the label. Inventing them needs all columns. */
  @Override
  public boolean needsOneMachine(Settings settings) {
    return settings.method() == Method.SMOTE;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    Schema marked = schema.with(MarkColumns.marks(schema));
    if (settings.method() == Method.SMOTE) {
      marked = marked.with(MarkColumns.parents(marked));
    }
    planning.output(Port.TABLE, marked);
    Target.labelOf(schema);
  }

  @Override
  public void run(Settings settings, Context context) {
    Table table = context.input(Port.TABLE);
    Pool pool = Pool.of(table);
    SplittableRandom random = new SplittableRandom(context.seed());
    int[] wanted =
        settings.method() == Method.UNDERSAMPLE
            ? pool.shrunk(settings.ratio())
            : pool.grown(settings.ratio());
    context.output(
        Port.TABLE,
        settings.method() == Method.UNDERSAMPLE
            ? skip(table, pool, wanted, random)
            : new Growth(settings, table, random, context).grow(pool, wanted));
    pool.show(wanted, context);
  }

  private static Table skip(Table table, Pool pool, int[] wanted, SplittableRandom random) {
    Column marks = MarkColumns.marks(table.schema());
    int[] codes = skippedEarlier(table, marks);
    for (int label = 0; label < wanted.length; label++) {
      int[] members = pool.members()[label];
      for (int row : Draw.evenly(members, members.length - wanted[label], random)) {
        codes[row] = MarkColumns.SKIPPED;
      }
    }
    return table.with(marks, MarkColumns.cells(codes));
  }

  private static int[] skippedEarlier(Table table, Column marks) {
    if (!table.schema().has(marks.name())) {
      return MarkColumns.all(Texts.MISSING, Math.toIntExact(table.rowCount())).codes();
    }
    if (table.marked(Sampling.ADDED).rowCount() > 0) {
      throw new ProblemException(
          "An earlier node has added rows, which this one would skip again. Skip rows first, and add rows afterwards.");
    }
    return Texts.from(table.fetch(List.of(marks)).whole().values(marks.name()))
        .lookUp(_ -> MarkColumns.SKIPPED);
  }
}

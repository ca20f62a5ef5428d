package dev.opflow.prepare.generate;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Room;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes up a table whose rule is known. */
@Describe(
    id = "generate-data",
    title = "Generate data",
    category = Category.READ,
    icon = "sparkles",
    help =
        "Makes up a table to try things out on. The flow's seed decides its rows, and the column to predict is already marked.")
public final class GenerateData implements Operator<GenerateData.Settings> {
  private static final String LABEL = "label";

  /** The rule behind the rows. */
  public enum Kind {
    @Label("Classes in clusters")
    CLASSIFICATION,
    @Label("A number to predict")
    REGRESSION,
    @Label("Two moons")
    MOONS,
    SPIRALS;

    double usualNoise() {
      return switch (this) {
        case CLASSIFICATION, REGRESSION -> 1;
        case MOONS -> 0.1;
        case SPIRALS -> 0.03;
      };
    }
  }

  /** What to make. Moons and spirals have two features, and moons two classes. */
  public record Settings(
      @Help("The rule behind the rows") @Default("classification") Kind kind,
      @Help("How many rows to make") @Default("1000") @Range(min = 1, max = 100_000_000) int rows,
      @Help("How many columns to predict from")
          @Default("10")
          @Range(min = 1, max = Room.MAX_NEW_COLUMNS)
          @ShownWhen(
              setting = "kind",
              is = {"classification", "regression"})
          int features,
      @Help("How many of the features, from the left, bear on the label; by default, all")
          @Range(min = 1)
          @ShownWhen(
              setting = "kind",
              is = {"classification", "regression"})
          Optional<Integer> informative,
      @Help("By default, one for each share, or else two")
          @Range(min = 2, max = Training.MAX_CLASSES)
          @ShownWhen(
              setting = "kind",
              is = {"classification", "spirals"})
          Optional<Integer> classes,
      @Label("Class shares")
          @Help("The relative size of each class, such as 60, 30, 10; by default, all are alike")
          @Range(above = 0)
          @ShownWhen(
              setting = "kind",
              is = {"classification", "moons", "spirals"})
          List<Double> shares,
      @Help("How far rows stray from the rule, as a standard deviation")
          @Range(min = 0, max = 1_000_000)
          Optional<Double> noise,
      @Label("Clusters per class")
          @Help("With more than one, a straight line seldom separates the classes")
          @Default("1")
          @Range(min = 1, max = 20)
          @ShownWhen(setting = "kind", is = "classification")
          @Advanced
          int clusters,
      @Help("Another number gives other rows by the same rule, such as new rows to score")
          @Default("1")
          @Range(min = 1)
          @Advanced
          int sample) {
    public Settings {
      if (informative.orElse(0) > features
          && (kind == Kind.CLASSIFICATION || kind == Kind.REGRESSION)) {
        throw new ProblemException(
            "informative",
            "There cannot be %d informative features among %d. Lower that number, or add features."
                .formatted(informative.get(), features));
      }
      int classCount = classCount(kind, classes, shares);
      if (kind != Kind.REGRESSION && !shares.isEmpty() && shares.size() != classCount) {
        throw new ProblemException(
            "shares",
            "There are %d classes, but %s. Give one share for each class."
                .formatted(classCount, Wording.count(shares.size(), "share")));
      }
    }

    int classCount() {
      return classCount(kind, classes, shares);
    }

    private static int classCount(Kind kind, Optional<Integer> classes, List<Double> shares) {
      return kind == Kind.MOONS
          ? 2
          : classes.orElse(Math.clamp(shares.size(), 2, Training.MAX_CLASSES));
    }

    int featureCount() {
      return kind == Kind.MOONS || kind == Kind.SPIRALS ? 2 : features;
    }

    int informativeCount() {
      return informative.orElse(features);
    }

    double deviation() {
      return noise.orElse(kind.usualNoise());
    }
  }

  @Override
  public List<Port> inputs() {
    return List.of();
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, schema(settings));
    planning.inferred("informative", settings.informativeCount());
    planning.inferred("classes", settings.classCount());
    planning.inferred("noise", settings.deviation());
    Room.forRows(
        settings.rows(),
        settings.featureCount() + 1,
        "rows",
        "Make fewer rows, or fewer features.");
    if (settings.kind() != Kind.REGRESSION && settings.rows() < settings.classCount()) {
      throw new ProblemException(
          "rows",
          "Each of the %d classes needs a row. Make more rows, or fewer classes."
              .formatted(settings.classCount()));
    }
  }

  @Override
  public void run(Settings settings, Context context) {
    Schema schema = schema(settings);
    Rule rule = Rule.of(settings, new SplittableRandom(context.seed()));
    SplittableRandom random = new SplittableRandom(context.seed() + settings.sample());
    Optional<Texts> labels =
        settings.kind() == Kind.REGRESSION
            ? Optional.empty()
            : Optional.of(Labels.deal(settings, random));
    List<Supplier<Batch>> makers = new ArrayList<>();
    for (int start = 0; start < settings.rows(); start += Table.BATCH_ROWS) {
      int first = start;
      int end = Math.min(settings.rows(), start + Table.BATCH_ROWS);
      SplittableRandom own = random.split();
      makers.add(
          () ->
              batch(
                  schema,
                  rule,
                  end - first,
                  labels.map(all -> all.slice(first, end)),
                  own,
                  context.workers()));
    }
    List<Batch> batches = context.workers().map(makers, Supplier::get);
    context.output(Port.TABLE, context.table(schema, batches));
    context.show(Sketch.of(batches.getFirst()));
    rule.show(context);
    labels.ifPresent(all -> Labels.show(all, context));
  }

  private static Schema schema(Settings settings) {
    ColumnType labelType = settings.kind() == Kind.REGRESSION ? ColumnType.NUMBER : ColumnType.TEXT;
    return Schema.of(
            IntStream.range(0, settings.featureCount())
                .mapToObj(feature -> Column.of(Rule.name(feature), ColumnType.NUMBER))
                .toList())
        .with(Column.of(LABEL, labelType).withRole(Role.LABEL));
  }

  private static Batch batch(
      Schema schema,
      Rule rule,
      int rowCount,
      Optional<Texts> labels,
      SplittableRandom random,
      Workers workers) {
    int[] classes = labels.map(Texts::codes).orElseGet(() -> new int[rowCount]);
    List<double[]> numbers = rule.draw(classes, random, workers);
    Map<String, Values> cells = new LinkedHashMap<>();
    numbers.forEach(
        column -> cells.put(schema.columns().get(cells.size()).name(), new Numbers(column)));
    labels.ifPresent(texts -> cells.put(LABEL, texts));
    return Batch.of(rowCount, cells);
  }
}

package dev.opflow.neural;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Table;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.encoding.TargetTransform;
import dev.opflow.learning.training.Batches;
import dev.opflow.learning.training.ClassWeights;
import dev.opflow.learning.training.Examples;
import dev.opflow.neural.network.Architecture;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generated tables whose label is known. */
public final class Samples {
  private Samples() {}

  /** A layer with no regularisation. */
  public static Architecture.Layer plainLayer(int width) {
    return new Architecture.Layer(width, false, 0, 0, 0);
  }

  /** A table with that header, and a line made for each row from seeded random numbers. */
  public static Table table(String header, int rows, Function<SplittableRandom, String> line) {
    SplittableRandom random = new SplittableRandom(rows);
    return Tables.of(
        Stream.concat(Stream.of(header), Stream.generate(() -> line.apply(random)).limit(rows))
            .toArray(String[]::new));
  }

  /** Three classes, by the signs of a and b, with a category that says nothing and some gaps. */
  public static Table classes(int rows) {
    return table(
        "a, b, c, colour, y:label",
        rows,
        random -> {
          double a = random.nextGaussian();
          double b = random.nextGaussian();
          String c = random.nextInt(5) == 0 ? "" : String.valueOf(random.nextDouble());
          String label = a * b < 0 ? "mixed" : a > 0 ? "high" : "low";
          return "%s,%s,%s,%s,%s".formatted(a, b, c, random.nextBoolean() ? "red" : "blue", label);
        });
  }

  /** y = 1000 + 50·a·b. */
  public static Table numbers(int rows) {
    return table(
        "a, b, y:label",
        rows,
        random -> {
          double a = random.nextDouble(-2, 2);
          double b = random.nextDouble(-2, 2);
          return "%s,%s,%s".formatted(a, b, 1000 + 50 * a * b);
        });
  }

  /** What a classifier's trial states. */
  static MlpClassifier.Settings settings(Trial trial) {
    return (MlpClassifier.Settings)
        trial.definition().form().bind(trial.settings()).settings().orElseThrow();
  }

  /** The rows of a table, ready for a network. */
  public static Examples examples(Task task, Table table) {
    Training training = Training.of(task, table, Fitting.SILENT);
    Target target =
        task == Task.CLASSES
            ? new Target.OfClasses(training.classes().count())
            : Target.OfNumbers.fit(training, TargetTransform.NONE);
    return Examples.of(
        training,
        Encoding.standard(training, Fitting.SILENT),
        target,
        ClassWeights.NONE,
        Workers.SERIAL);
  }

  /** One batch of all rows, about to be taken. */
  public static Batches wholeBatch(Examples examples) {
    int[] rows = IntStream.range(0, examples.fitCount()).toArray();
    Batches batch = new Batches(examples, rows, rows.length, Batches.Pace.STILL);
    batch.next();
    return batch;
  }
}

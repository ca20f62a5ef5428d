package dev.opflow.evaluate;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.testkit.Tables;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learners whose answers can be worked out by hand. */
@SuppressWarnings("SameNameButDifferent") // Each operator has its own Settings.
public final class Toys {
  private Toys() {}

  /** A table with that header, and a line for each number below the count. */
  public static Table rows(String header, int count, IntFunction<String> line) {
    return Tables.of(
        Stream.concat(Stream.of(header), IntStream.range(0, count).mapToObj(line))
            .toArray(String[]::new));
  }

  /**
   * Predicts slope × the feature {@code a} + {@code b} + the length of {@code word}, as they exist.
   */
  @Describe(id = "line", title = "Line", category = Category.LEARN)
  public static final class Line implements Learner<Line.Settings> {
    /** The rows of each training. */
    public final Queue<Batch> trainings = new ConcurrentLinkedQueue<>();

    /** A slope above 100 fails. The other settings do nothing. */
    public record Settings(
        @Default("2") double slope,
        @Default("1") @Range(min = 1) int steps,
        @Default("0") int pause) {}

    record Sum(double slope, int steps) implements Predictor {
      @Override
      public double[][] predict(Batch features) {
        double[] sums = new double[features.rowCount()];
        for (String name : features.names()) {
          Values cells = features.values(name);
          double[] numbers =
              cells instanceof Texts texts
                  ? IntStream.of(texts.lookUp(String::length)).asDoubleStream().toArray()
                  : cells.numbers();
          double weight = Map.of("a", slope, "b", 1.0, "word", 1.0).getOrDefault(name, 0.0);
          Arrays.setAll(sums, row -> sums[row] + weight * numbers[row]);
        }
        return new double[][] {sums};
      }

      @Override
      public boolean isSmooth() {
        return true;
      }
    }

    @Override
    public Task task() {
      return Task.NUMBERS;
    }

    @Override
    public Predictor fit(Settings settings, Training training, Fitting fitting) {
      if (settings.slope() > 100) {
        throw new ProblemException("slope", "Too steep.");
      }
      for (int waited = 0; waited < settings.pause(); waited++) {
        fitting.workers().checkCancelled();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
      }
      trainings.add(training.allRows());
      return new Sum(settings.slope(), settings.steps());
    }
  }

  /**
   * Gives each class its share among the training rows that are nearest in the feature {@code a}.
   */
  @Describe(id = "near", title = "Near", category = Category.LEARN)
  public static final class Near implements Learner<Near.Settings> {
    /** The rows of each training. */
    public final Queue<Batch> trainings = new ConcurrentLinkedQueue<>();

    /** How many rows vote. */
    public record Settings(@Default("1") int votes) {}

    record Memory(double[] places, int[] labels, int classes, int votes) implements Predictor {
      @Override
      public double[][] predict(Batch features) {
        double[] asked = features.values("a").numbers();
        double[][] shares = new double[classes][asked.length];
        for (int row = 0; row < asked.length; row++) {
          int own = row;
          IntStream.range(0, places.length)
              .boxed()
              .sorted(Comparator.comparingDouble(known -> Math.abs(places[known] - asked[own])))
              .limit(votes)
              .forEach(known -> shares[labels[known]][own] += 1.0 / votes);
        }
        return shares;
      }
    }

    @Override
    public Task task() {
      return Task.CLASSES;
    }

    @Override
    public Predictor fit(Settings settings, Training training, Fitting fitting) {
      Batch rows = training.allRows();
      trainings.add(rows);
      int[] labels = training.classes().indexesOf(rows.values(training.signature().label().name()));
      return new Memory(
          rows.values("a").numbers(), labels, training.classes().count(), settings.votes());
    }
  }
}

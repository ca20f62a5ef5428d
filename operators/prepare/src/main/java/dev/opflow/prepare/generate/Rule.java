package dev.opflow.prepare.generate;

import dev.opflow.api.Feedback;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.view.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** How generated rows come about. */
sealed interface Rule {
  /**
   * Draws rows of these classes.
   *
   * @return the features and then, if it is a number, the label
   */
  List<double[]> draw(int[] classes, SplittableRandom random, Workers workers);

  /** Shows what a model should find. */
  default void show(Feedback feedback) {}

  static Rule of(GenerateData.Settings settings, SplittableRandom random) {
    return switch (settings.kind()) {
      case CLASSIFICATION -> Clusters.of(settings, random);
      case REGRESSION -> Plane.of(settings, random);
      case MOONS -> new Moons(settings.deviation());
      case SPIRALS -> new Spirals(settings.classCount(), settings.deviation());
    };
  }

  /** The name of a feature's column. */
  static String name(int feature) {
    return "x" + (feature + 1);
  }

  private static double[] normal(int count, double deviation, SplittableRandom random) {
    double[] numbers = new double[count];
    for (int row = 0; row < count; row++) {
      numbers[row] = deviation * random.nextGaussian();
    }
    return numbers;
  }

  /**
   * Bell-shaped clusters, each around a point of its own on a grid whose lines are 2 apart.
   *
   * @param centres for each informative feature, the position of each cluster
   */
  record Clusters(double[][] centres, int features, int perClass, double noise) implements Rule {
    static Clusters of(GenerateData.Settings settings, SplittableRandom random) {
      int count = settings.classCount() * settings.clusters();
      double[][] centres = new double[settings.informativeCount()][count];
      int lines = 2;
      while (Math.pow(lines, centres.length) < count) {
        lines++;
      }
      // The first features spell each cluster's number in digits, so no two clusters coincide.
      int[] numbers = Shuffle.ofRange(count, random);
      int unit = 1;
      for (double[] positions : centres) {
        int[] digits = unit < count ? numbers : Shuffle.ofRange(count, random);
        for (int cluster = 0; cluster < count; cluster++) {
          int line = digits[cluster] / (unit < count ? unit : 1) % lines;
          positions[cluster] = 2.0 * line - (lines - 1);
        }
        unit = Math.min(count, unit * lines);
      }
      return new Clusters(centres, settings.features(), settings.clusters(), settings.deviation());
    }

    @Override
    public List<double[]> draw(int[] classes, SplittableRandom random, Workers workers) {
      int[] clusters =
          IntStream.of(classes).map(label -> label * perClass + random.nextInt(perClass)).toArray();
      List<double[]> columns = new ArrayList<>();
      for (int feature = 0; feature < features; feature++) {
        workers.checkCancelled();
        double[] numbers = normal(classes.length, feature < centres.length ? noise : 1, random);
        for (int row = 0; feature < centres.length && row < numbers.length; row++) {
          numbers[row] += centres[feature][clusters[row]];
        }
        columns.add(numbers);
      }
      return columns;
    }
  }

  /** The label is a weighted sum of standard normal features. */
  record Plane(double[] weights, double noise) implements Rule {
    private static final int MAX_WEIGHT = 5;

    static Plane of(GenerateData.Settings settings, SplittableRandom random) {
      double[] weights = new double[settings.features()];
      for (int feature = 0; feature < settings.informativeCount(); feature++) {
        weights[feature] = random.nextInt(1, MAX_WEIGHT + 1) * (random.nextBoolean() ? 1 : -1);
      }
      return new Plane(weights, settings.deviation());
    }

    @Override
    public List<double[]> draw(int[] classes, SplittableRandom random, Workers workers) {
      double[] label = normal(classes.length, noise, random);
      List<double[]> columns = new ArrayList<>();
      for (double weight : weights) {
        workers.checkCancelled();
        double[] numbers = normal(label.length, 1, random);
        for (int row = 0; row < label.length; row++) {
          label[row] += weight * numbers[row];
        }
        columns.add(numbers);
      }
      columns.add(label);
      return columns;
    }

    @Override
    public void show(Feedback feedback) {
      Findings findings = new Findings("True weights", "Column", "Weight");
      for (int feature = 0; feature < weights.length; feature++) {
        findings.add(name(feature), weights[feature]);
      }
      findings.show(feedback);
    }
  }

  /** Two half circles of radius 1 that reach into each other. */
  record Moons(double noise) implements Rule {
    @Override
    public List<double[]> draw(int[] classes, SplittableRandom random, Workers workers) {
      double[] x = normal(classes.length, noise, random);
      double[] y = normal(classes.length, noise, random);
      for (int row = 0; row < classes.length; row++) {
        double angle = random.nextDouble(Math.PI);
        x[row] += classes[row] == 0 ? Math.cos(angle) : 1 - Math.cos(angle);
        y[row] += classes[row] == 0 ? Math.sin(angle) : 0.5 - Math.sin(angle);
      }
      return List.of(x, y);
    }
  }

  /** An arm for each class, which winds out to a radius of 1. */
  record Spirals(int arms, double noise) implements Rule {
    private static final double INNER_RADIUS = 0.1;
    private static final double TURNS = 1.5;

    @Override
    public List<double[]> draw(int[] classes, SplittableRandom random, Workers workers) {
      double[] x = normal(classes.length, noise, random);
      double[] y = normal(classes.length, noise, random);
      for (int row = 0; row < classes.length; row++) {
        double radius = random.nextDouble(INNER_RADIUS, 1);
        double angle = Math.TAU * (TURNS * radius + (double) classes[row] / arms);
        x[row] += radius * Math.cos(angle);
        y[row] += radius * Math.sin(angle);
      }
      return List.of(x, y);
    }
  }
}

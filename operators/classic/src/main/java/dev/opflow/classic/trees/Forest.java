package dev.opflow.classic.trees;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Range;
import dev.opflow.api.view.Wording;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.learning.report.Figures;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a random forest, and its training. */
public record Forest(
    @Help("More trees give steadier predictions, and take longer")
        @Default("100")
        @Range(min = 1, max = 10_000)
        int trees,
    @Inline Growth growth,
    @Help(
            "The share of the columns that each split tries; leave empty for their square root with classes, and half with numbers")
        @Range(above = 0, max = 1)
        Optional<Double> columnShare) {

  /** At about 36 bytes a leaf, what a model file can hold. */
  private static final long MAX_LEAVES = 25_000_000;

  /** The figures for scripts. */
  record Report(int trees, long leaves, Map<String, Double> importance) {}

  TreeModel fit(Sample sample, Fitting fitting) {
    int[] rows = sample.fitRows();
    Axes axes = Axes.fit(sample, rows, fitting.workers());
    List<Bins> columns = Bins.of(sample, axes, rows, Cart.MAX_MARKS, fitting.workers());
    Cart.Limits limits = growth.limits(rows.length, columnsPerSplit(sample, columns.size()));
    long[] seeds = new SplittableRandom(fitting.seed()).longs(trees).toArray();
    @Nullable Tree[] grown = new Tree[trees];
    double[][] gains = new double[trees][columns.size()];
    AtomicInteger done = new AtomicInteger();
    fitting
        .workers()
        .forEach(
            trees,
            index -> {
              if (index == 0 || !fitting.shouldWrapUp()) {
                SplittableRandom random = new SplittableRandom(seeds[index]);
                double[] draws = bootstrap(rows, sample.weights(), random);
                Cart cart = new Cart(sample, columns, limits, drawn(rows, draws), draws, random);
                grown[index] =
                    requireSmall(Tree.of(cart.grow(fitting.workers()), columns, gains[index]));
                fitting.progress((double) done.incrementAndGet() / trees);
              }
            });
    List<Tree> forest = Stream.of(grown).filter(Objects::nonNull).toList();
    show(forest, axes, gains, fitting);
    return new TreeModel(
        axes, forest, new double[sample.target().outputs()], false, sample.target());
  }

  private int columnsPerSplit(Sample sample, int columns) {
    double count =
        columnShare
            .map(share -> share * columns)
            .orElse(sample.hasClasses() ? Math.sqrt(columns) : columns / 2.0);
    return Math.max(1, (int) Math.round(count));
  }

  private Tree requireSmall(Tree tree) {
    if ((long) tree.leafCount() * trees > MAX_LEAVES) {
      throw new ProblemException(
          "trees",
          "With %s of about %s, the forest would pass the limit of %s. Use fewer trees, or more rows in a leaf."
              .formatted(
                  Wording.count(trees, "tree"), leaves(tree.leafCount()), leaves(MAX_LEAVES)));
    }
    return tree;
  }

  private static String leaves(long count) {
    return String.format(Locale.ROOT, "%,d leaves", count);
  }

  /**
   * How often each row is drawn, with chances that follow the weights. Exponential steps give the
   * draws in rising order, so one pass over the weights places them all.
   */
  private static double[] bootstrap(int[] rows, double[] weights, SplittableRandom random) {
    double[] points = new double[rows.length];
    double length = 0;
    double total = 0;
    for (int draw = 0; draw < points.length; draw++) {
      length += random.nextExponential();
      points[draw] = length;
      total += weights[rows[draw]];
    }
    double scale = total / (length + random.nextExponential());
    double[] draws = new double[weights.length];
    int place = 0;
    double reach = weights[rows[0]];
    for (double point : points) {
      while (point * scale > reach && place + 1 < rows.length) {
        reach += weights[rows[++place]];
      }
      draws[rows[place]]++;
    }
    return draws;
  }

  private static int[] drawn(int[] rows, double[] draws) {
    int[] drawn = new int[rows.length];
    int count = 0;
    for (int row : rows) {
      drawn[count] = row;
      count += Math.min(1, (int) draws[row]);
    }
    return Arrays.copyOf(drawn, count);
  }

  private static void show(List<Tree> forest, Axes axes, double[][] gainsByTree, Fitting fitting) {
    double[] gains = new double[axes.places().length];
    Arrays.setAll(
        gains, column -> Stream.of(gainsByTree).mapToDouble(ofTree -> ofTree[column]).sum());
    long leaves = forest.stream().mapToLong(Tree::leafCount).sum();
    Map<String, Double> importance = Importance.show(axes, gains, fitting);
    fitting.show(
        Figures.of("Forest").with("Trees", forest.size()).with("Leaves", (double) leaves).view());
    fitting.report(new Report(forest.size(), leaves, importance));
  }
}

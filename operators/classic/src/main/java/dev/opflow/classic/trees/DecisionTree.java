package dev.opflow.classic.trees;

import dev.opflow.api.Fitting;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Range;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.learning.report.Figures;
import dev.opflow.learning.training.Fold;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The settings of a single tree, and its training. */
public record DecisionTree(
    @Inline Growth growth,
    @Help(
            "The share of the error that a split must remove to stay; leave empty to choose it on held-back rows")
        @Range(min = 0, max = 1)
        Optional<Double> pruning) {

  private static final int FOLDS = 5;

  /** With this many rows, one fold holds back enough of them. */
  private static final int MIN_ROWS_FOR_ONE_FOLD = 10_000;

  /** The figures for scripts. */
  record Report(
      int leaves,
      int depth,
      double pruning,
      Map<String, Double> importance,
      List<Rules.Rule> rules) {}

  /** A tree before pruning, with all that it was grown from. */
  record Grown(Axes axes, List<Bins> columns, Node root, double impurity) {}

  TreeModel fit(Sample sample, Fitting fitting) {
    int[] rows = sample.fitRows();
    int foldCount = rows.length < MIN_ROWS_FOR_ONE_FOLD ? FOLDS : 1;
    List<Fold> folds =
        pruning.isPresent() ? List.of() : sample.folds(1.0 / FOLDS, foldCount, fitting);
    List<Grown> grown =
        fitting
            .workers()
            .map(
                Stream.concat(
                        Stream.of(rows),
                        folds.stream().filter(fold -> !sample.isValidation(fold)).map(Fold::fit))
                    .toList(),
                fitRows -> grow(sample, fitRows, fitting));
    Grown whole = grown.getFirst();
    List<Grown> judged = grown.subList(grown.size() - folds.size(), grown.size());
    double share =
        pruning.orElseGet(() -> Pruning.choose(sample, folds, judged, fitting.workers()));
    Pruning.prune(whole, share);

    double[] gains = new double[whole.columns().size()];
    Tree tree = Tree.of(whole.root(), whole.columns(), gains);
    int depth =
        whole.root().withDescendants().stream().mapToInt(node -> node.depth).max().orElse(0);
    List<Rules.Rule> rules = new Rules(sample, whole).show(fitting);
    Map<String, Double> importance = Importance.show(whole.axes(), gains, fitting);
    fitting.show(
        Figures.of("Tree")
            .with("Leaves", tree.leafCount())
            .with("Depth", depth)
            .with("Pruning", share)
            .view());
    fitting.report(new Report(tree.leafCount(), depth, share, importance, rules));
    return new TreeModel(
        whole.axes(), List.of(tree), new double[sample.target().outputs()], false, sample.target());
  }

  private Grown grow(Sample sample, int[] rows, Fitting fitting) {
    Axes axes = Axes.fit(sample, rows, fitting.workers());
    List<Bins> columns = Bins.of(sample, axes, rows, Cart.MAX_MARKS, fitting.workers());
    Cart cart =
        new Cart(
            sample,
            columns,
            growth.limits(rows.length, columns.size()),
            rows.clone(),
            sample.weights(),
            new SplittableRandom(fitting.seed()));
    Node root = cart.grow(fitting.workers());
    double impurity = 0;
    for (int row : rows) {
      impurity += Pruning.loss(sample, row, root);
    }
    return new Grown(axes, columns, root, impurity);
  }
}

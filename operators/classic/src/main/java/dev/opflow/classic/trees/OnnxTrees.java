package dev.opflow.classic.trees;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnName;
import dev.opflow.classic.inputs.ClassicOnnx;
import dev.opflow.learning.encoding.ColumnEncoding;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.encoding.OnnxEncoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Trees as one TreeEnsembleRegressor of ONNX.
 *
 * <p>That operator compares in double precision, but gives its sums in single. So each value is cut
 * in two: a multiple of a grain so coarse that no sum of such parts is rounded, and a small rest.
 * The parts are summed apart, and added in double precision.
 */
final class OnnxTrees {
  private final int scoreCount;
  private final double grain;

  private final LongStream.Builder nodeTrees = LongStream.builder();
  private final LongStream.Builder nodeIds = LongStream.builder();
  private final Stream.Builder<String> modes = Stream.builder();
  private final LongStream.Builder columns = LongStream.builder();
  private final DoubleStream.Builder thresholds = DoubleStream.builder();
  private final LongStream.Builder lefts = LongStream.builder();
  private final LongStream.Builder rights = LongStream.builder();
  private final LongStream.Builder gapsGoLeft = LongStream.builder();

  private final LongStream.Builder voteTrees = LongStream.builder();
  private final LongStream.Builder voteNodes = LongStream.builder();
  private final LongStream.Builder voteTargets = LongStream.builder();
  private final DoubleStream.Builder votes = DoubleStream.builder();

  private OnnxTrees(TreeModel model) {
    scoreCount = model.start().length;
    double greatestSum =
        model.trees().stream()
            .mapToDouble(tree -> DoubleStream.of(tree.values()).map(Math::abs).max().orElse(0))
            .sum();
    grain = Math.scalb(1.0, Math.getExponent(Math.max(1, greatestSum)) + 2 - Float.PRECISION);
    for (int index = 0; index < model.trees().size(); index++) {
      addForks(index, model.trees().get(index));
      addLeaves(index, model.trees().get(index));
    }
  }

  static Tensor answers(TreeModel model, OnnxRows rows) {
    Tensor scores =
        new OnnxTrees(model).sums(positions(model.axes(), rows)).plus(Tensor.of(model.start()));
    return model.isBoosted()
        ? ClassicOnnx.ofScores(model.target(), scores)
        : ClassicOnnx.ofMeans(model.target(), scores.over(model.trees().size()));
  }

  /** As {@link Axes#positions}, with NaN for every gap. */
  private static Tensor positions(Axes axes, OnnxRows rows) {
    List<Tensor> columns = new ArrayList<>();
    for (ColumnEncoding column : axes.encoding().columns()) {
      if (column instanceof OneHot text) {
        double[] places = Arrays.copyOf(axes.places()[columns.size()], text.width() + 1);
        Arrays.fill(places, text.categories().size(), places.length, Double.NaN);
        columns.add(Tensor.of(places).at(OnnxEncoding.inputOf(text, rows)));
      } else {
        columns.add(rows.cells(new ColumnName(column.column())));
      }
    }
    Tensor positions = Tensor.beside(columns);
    return positions.keep(positions.isFinite(), Double.NaN);
  }

  private void addForks(int index, Tree tree) {
    for (int fork = 0; fork < tree.tests().length; fork++) {
      int test = tree.tests()[fork];
      addNode(index, fork, "BRANCH_LEQ");
      columns.add(test / 2);
      thresholds.add(tree.thresholds()[fork]);
      lefts.add(nodeId(tree, tree.children()[2 * fork]));
      rights.add(nodeId(tree, tree.children()[2 * fork + 1]));
      gapsGoLeft.add(1 - test % 2);
    }
  }

  private void addLeaves(int index, Tree tree) {
    for (int leaf = 0; leaf < tree.leafCount(); leaf++) {
      int node = nodeId(tree, ~leaf);
      addNode(index, node, "LEAF");
      thresholds.add(0);
      Stream.of(columns, lefts, rights, gapsGoLeft).forEach(unused -> unused.add(0));
      for (int place = tree.firstValues()[leaf]; place < tree.firstValues()[leaf + 1]; place++) {
        double value = tree.values()[place];
        double coarse = Math.rint(value / grain) * grain;
        addVote(index, node, tree.outputs()[place], coarse);
        if (value != coarse) {
          addVote(index, node, scoreCount + tree.outputs()[place], value - coarse);
        }
      }
    }
  }

  /** The leaves are numbered after the forks. */
  private static int nodeId(Tree tree, int child) {
    return child >= 0 ? child : tree.tests().length + ~child;
  }

  private void addNode(int tree, int node, String mode) {
    nodeTrees.add(tree);
    nodeIds.add(node);
    modes.add(mode);
  }

  private void addVote(int tree, int node, int target, double value) {
    voteTrees.add(tree);
    voteNodes.add(node);
    voteTargets.add(target);
    votes.add(value);
  }

  private Tensor sums(Tensor positions) {
    Map<String, Object> attributes =
        Map.ofEntries(
            Map.entry("n_targets", 2 * scoreCount),
            Map.entry("nodes_treeids", nodeTrees.build().toArray()),
            Map.entry("nodes_nodeids", nodeIds.build().toArray()),
            Map.entry("nodes_modes", modes.build().toArray(String[]::new)),
            Map.entry("nodes_featureids", columns.build().toArray()),
            Map.entry("nodes_values_as_tensor", Tensor.of(thresholds.build().toArray())),
            Map.entry("nodes_truenodeids", lefts.build().toArray()),
            Map.entry("nodes_falsenodeids", rights.build().toArray()),
            Map.entry("nodes_missing_value_tracks_true", gapsGoLeft.build().toArray()),
            Map.entry("target_treeids", voteTrees.build().toArray()),
            Map.entry("target_nodeids", voteNodes.build().toArray()),
            Map.entry("target_ids", voteTargets.build().toArray()),
            Map.entry("target_weights_as_tensor", Tensor.of(votes.build().toArray())));
    Tensor parts =
        positions
            .apply("ai.onnx.ml.TreeEnsembleRegressor", Element.FLOAT, attributes)
            .as(Element.DOUBLE);
    return parts
        .columns(LongStream.range(0, scoreCount).toArray())
        .plus(parts.columns(LongStream.range(scoreCount, 2L * scoreCount).toArray()));
  }
}

package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/** Grows the trees of boosting, one after another, always at the leaf whose split gains most. */
final class LeafwiseGrower {
  private final Boosting settings;
  private final List<Bins> columns;
  private final Histograms histograms;
  private final int[] allRows;
  private final Slopes slopes;
  private final Workers workers;
  private final NewtonSearch search;
  private final int[] rows;
  private final int[] scratch;
  private final Deque<long[]> spareHistograms = new ArrayDeque<>();

  /** A leaf, with its histogram and its best split. */
  private record Bud(Node node, long[] histogram, Split split) {}

  LeafwiseGrower(
      Boosting settings,
      List<Bins> columns,
      Histograms histograms,
      int[] allRows,
      Slopes slopes,
      Workers workers) {
    this.settings = settings;
    this.columns = columns;
    this.histograms = histograms;
    this.allRows = allRows;
    this.slopes = slopes;
    this.workers = workers;
    search =
        new NewtonSearch(settings, columns, histograms, slopes, settings.leafRows(allRows.length));
    rows = new int[allRows.length];
    scratch = new int[allRows.length];
  }

  /** Grows a tree that improves the answers of one score, and adds it to the rows' scores. */
  Node grow(int score, double[] answers, double[] scores, SplittableRandom random) {
    slopes.update(score, answers, workers);
    System.arraycopy(allRows, 0, rows, 0, rows.length);
    Node root = new Node(0, rows.length, 0);
    List<Bud> buds = new ArrayList<>(List.of(bud(root, histogramOf(root), random)));
    while (buds.size() < settings.maxLeaves()) {
      int best = 0;
      for (int index = 1; index < buds.size(); index++) {
        best = buds.get(index).split().gain() > buds.get(best).split().gain() ? index : best;
      }
      if (!buds.get(best).split().exists()) {
        break;
      }
      buds.addAll(open(buds.remove(best), random));
    }
    int[] outputs = {score};
    for (Bud bud : buds) {
      settle(bud, outputs, scores);
    }
    return root;
  }

  /** Only the smaller child's rows are read; the larger one inherits what is left. */
  private List<Bud> open(Bud bud, SplittableRandom random) {
    Node node = bud.node();
    Node.Fork fork =
        node.branch(
            bud.split(), bud.split().partition(columns, rows, node.start, node.end, scratch));
    boolean leftIsSmaller = fork.left().rowCount() < fork.right().rowCount();
    Node smaller = leftIsSmaller ? fork.left() : fork.right();
    long[] ofSmaller = histogramOf(smaller);
    Histograms.subtract(bud.histogram(), ofSmaller);
    return List.of(
        bud(smaller, ofSmaller, random),
        bud(leftIsSmaller ? fork.right() : fork.left(), bud.histogram(), random));
  }

  private Bud bud(Node node, long[] histogram, SplittableRandom random) {
    return new Bud(node, histogram, search.best(histogram, random));
  }

  private long[] histogramOf(Node node) {
    long[] histogram =
        spareHistograms.isEmpty() ? new long[histograms.size()] : spareHistograms.pop();
    histograms.fill(histogram, slopes.packed, rows, node, workers);
    return histogram;
  }

  private void settle(Bud bud, int[] outputs, double[] scores) {
    Node leaf = bud.node();
    double value = settings.learningRate() * search.step(bud.histogram());
    leaf.outputs = outputs;
    leaf.values = new double[] {value};
    for (int place = leaf.start; place < leaf.end; place++) {
      scores[rows[place]] += value;
    }
    spareHistograms.push(bud.histogram());
  }
}

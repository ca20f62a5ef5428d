package dev.opflow.classic.trees;

import static java.util.Objects.requireNonNullElseGet;

import dev.opflow.api.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * Grows the trees of boosting, one after another, always at the leaf whose split gains most. Idle
 * threads split the next best leaves ahead of their turn, which changes nothing in the tree.
 */
final class LeafwiseGrower {
  /** A leaf that gains less than this share of the best one's gain may well never get its turn. */
  private static final double PROMISING = 0.2;

  private static final Comparator<Bud> BEST_FIRST =
      Comparator.comparingDouble(bud -> -bud.split().gain());

  private static final long[] NO_HISTOGRAM = {};

  private final Boosting settings;
  private final List<Bins> columns;
  private final Histograms histograms;
  private final int[] allRows;
  private final Slopes slopes;
  private final Workers workers;
  private final int[] rows;
  private final int[] scratch;
  private final Deque<long[]> spareHistograms = new ConcurrentLinkedDeque<>();

  /** A leaf, with its best value and its best split. */
  private final class Bud {
    final Node node;
    final NewtonSearch search;

    /** Each leaf has its own, so the order in which they are split does not matter. */
    private final SplittableRandom random;

    /** The larger child takes it over. A leaf that will never be split may have none. */
    private long[] histogram = NO_HISTOGRAM;

    /** The outcome of the split, once it has been worked out. */
    Node.@Nullable Fork fork;

    List<Bud> children = List.of();

    Bud(Node node, Slopes.Total total, SplittableRandom random) {
      this.node = node;
      this.random = random;
      search =
          new NewtonSearch(
              settings, columns, histograms, slopes, total, settings.leafRows(rows.length));
    }

    Split split() {
      return search.best();
    }

    void findSplit(long[] ofRows) {
      histogram = ofRows;
      if (search.isWorthwhile()) {
        search.search(histogram, random);
      }
    }

    /** Only the smaller child's rows are read; the larger one inherits what is left. */
    void prepare(boolean isLast) {
      fork = node.forkAt(split(), split().partition(columns, rows, node.start, node.end, scratch));
      boolean leftIsSmaller = fork.left().rowCount() < fork.right().rowCount();
      Bud smaller = child(fork, leftIsSmaller);
      Bud larger = child(fork, !leftIsSmaller);
      children = List.of(smaller, larger);
      if (!isLast && larger.search.isWorthwhile()) {
        long[] ofSmaller = histogramOf(smaller.node);
        Histograms.subtract(histogram, ofSmaller);
        smaller.findSplit(ofSmaller);
        larger.findSplit(histogram);
        histogram = NO_HISTOGRAM;
      }
      release();
    }

    /** Gives back the histograms of this leaf and of any below it. */
    void releaseAll() {
      release();
      children.forEach(Bud::releaseAll);
    }

    private void release() {
      if (histogram.length > 0) {
        spareHistograms.push(histogram);
        histogram = NO_HISTOGRAM;
      }
    }

    private Bud child(Node.Fork parted, boolean isLeft) {
      return new Bud(
          isLeft ? parted.left() : parted.right(), search.totalOf(isLeft), random.split());
    }
  }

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
    rows = new int[allRows.length];
    scratch = new int[allRows.length];
  }

  /**
   * Grows a tree that improves the answers of one score, and adds it to the rows' scores.
   *
   * @param hasIdleThreads whether fewer trees grow at once than there are threads
   */
  Node grow(
      int score,
      double[] answers,
      double[] scores,
      SplittableRandom random,
      boolean hasIdleThreads) {
    slopes.update(score, answers, workers);
    System.arraycopy(allRows, 0, rows, 0, rows.length);
    Node root = new Node(0, rows.length, 0);
    long[] histogram = histogramOf(root);
    List<Bud> buds = new ArrayList<>(List.of(new Bud(root, histograms.total(histogram), random)));
    buds.getFirst().findSplit(histogram);
    while (buds.size() < settings.maxLeaves() && buds.getFirst().split().exists()) {
      if (buds.getFirst().fork == null) {
        List<Bud> next = hasIdleThreads ? promising(buds) : List.of(buds.getFirst());
        boolean isLast = buds.size() + 1 == settings.maxLeaves();
        workers.forEach(next.size(), index -> next.get(index).prepare(isLast));
      }
      Bud best = buds.removeFirst();
      best.node.fork = best.fork;
      buds.addAll(best.children);
      buds.sort(BEST_FIRST);
    }
    int[] outputs = {score};
    for (Bud bud : buds) {
      settle(bud, outputs, scores);
    }
    return root;
  }

  /** The best leaf and those that are likely to follow, the largest first. */
  private List<Bud> promising(List<Bud> buds) {
    double leastGain = PROMISING * buds.getFirst().split().gain();
    return buds.stream()
        .limit(Math.ceilDiv(settings.maxLeaves() - buds.size(), 2))
        .filter(bud -> bud.fork == null && bud.split().gain() >= leastGain)
        .sorted(Comparator.comparingInt(bud -> -bud.node.rowCount()))
        .toList();
  }

  private long[] histogramOf(Node node) {
    long[] histogram =
        requireNonNullElseGet(spareHistograms.poll(), () -> new long[histograms.size()]);
    histograms.fill(histogram, slopes.packed, rows, node, workers);
    return histogram;
  }

  private void settle(Bud bud, int[] outputs, double[] scores) {
    Node leaf = bud.node;
    leaf.outputs = outputs;
    double value = settings.learningRate() * bud.search.step();
    leaf.values = new double[] {value};
    for (int place = leaf.start; place < leaf.end; place++) {
      scores[rows[place]] += value;
    }
    bud.releaseAll();
  }
}

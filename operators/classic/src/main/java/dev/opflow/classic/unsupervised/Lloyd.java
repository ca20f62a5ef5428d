package dev.opflow.classic.unsupervised;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Ordering;
import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.Sums;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Lloyd's algorithm from greedy k-means++ starts. A step only sums up the rows that moved. */
final class Lloyd {
  /** It ends when the centres move by less than this share of an input's mean variance. */
  private static final double TOLERANCE = 1e-4;

  private final Workers workers;
  private final List<Block> blocks;
  private final List<double[]> weights;
  private final List<double[]> lengths;
  private final int width;
  private final double totalWeight;
  private final double totalSquares;

  /**
   * The centres of the clusters that have rows, and their shares of the weight, the largest first.
   */
  record Result(double[][] centres, double[] shares, double inertia, int iterations) {}

  Lloyd(Unlabelled rows, Workers workers) {
    this.workers = workers;
    blocks = rows.cells().blocks(workers);
    weights = blocks.stream().map(block -> block.shareOf(rows.weights())).toList();
    lengths = workers.map(blocks, Block::squaredLengths);
    width = rows.cells().encoding().width();
    totalWeight = rows.weights().length;
    totalSquares =
        IntStream.range(0, blocks.size())
            .mapToDouble(block -> Sums.ofProducts(lengths.get(block), weights.get(block)))
            .sum();
  }

  Result bestOf(int starts, int clusters, int maxIterations, Fitting fitting) {
    long[] seeds = new SplittableRandom(fitting.seed()).longs(starts).toArray();
    Seeding seeding = new Seeding(blocks, weights, lengths, width, workers);
    AtomicInteger done = new AtomicInteger();
    List<Optional<Result>> results =
        workers.map(
            IntStream.range(0, starts).boxed().toList(),
            start -> {
              if (start > 0 && fitting.shouldWrapUp()) {
                return Optional.empty();
              }
              Result result =
                  settle(
                      seeding.centres(clusters, new SplittableRandom(seeds[start])), maxIterations);
              fitting.progress((double) done.incrementAndGet() / starts);
              return Optional.of(result);
            });
    return results.stream()
        .flatMap(Optional::stream)
        .min(Comparator.comparingDouble(Result::inertia))
        .orElseThrow();
  }

  private Result settle(double[][] centres, int maxIterations) {
    List<int[]> clusters = blocks.stream().map(block -> new int[block.rows()]).toList();
    clusters.forEach(ofBlock -> Arrays.fill(ofBlock, -1));
    // For each cluster: the sums of its inputs, its weight and its number of weighted rows.
    double[] sums = new double[centres.length * (width + 2)];
    double limit = TOLERANCE * totalSquares / totalWeight / Math.max(1, width);
    int iterations = 0;
    double shift;
    do {
      reassign(new Centres(centres), clusters, sums);
      shift = recentre(centres, sums);
    } while (++iterations < maxIterations && shift > limit);
    return result(centres, sums, iterations);
  }

  private void reassign(Centres centres, List<int[]> clusters, double[] sums) {
    double[] changes =
        Sums.over(
            blocks.size(),
            sums.length,
            workers,
            (into, block) -> {
              int[] ofBlock = clusters.get(block);
              centres.assign(
                  blocks.get(block),
                  ofBlock,
                  (row, to) -> {
                    count(block, row, ofBlock[row], -1, into);
                    count(block, row, to, 1, into);
                  });
            });
    Arrays.setAll(sums, index -> sums[index] + changes[index]);
  }

  private void count(int block, int row, int cluster, int sign, double[] sums) {
    double weight = weights.get(block)[row];
    if (cluster >= 0 && weight > 0) {
      int first = cluster * (width + 2);
      blocks.get(block).addRow(row, sign * weight, sums, first);
      sums[first + width] += sign * weight;
      sums[first + width + 1] += sign;
    }
  }

  /** Moves each centre that has rows to their mean, and gives the sum of the squared moves. */
  private double recentre(double[][] centres, double[] sums) {
    double shift = 0;
    for (int cluster = 0; cluster < centres.length; cluster++) {
      double weight = weightOf(cluster, sums);
      for (int input = 0; input < width && weight > 0; input++) {
        double mean = sums[cluster * (width + 2) + input] / weight;
        shift += (mean - centres[cluster][input]) * (mean - centres[cluster][input]);
        centres[cluster][input] = mean;
      }
    }
    return shift;
  }

  /** Rounding may leave some weight in a cluster that all rows have left, but no count. */
  private double weightOf(int cluster, double[] sums) {
    int at = cluster * (width + 2) + width;
    return sums[at + 1] > 0 ? sums[at] : 0;
  }

  /** Around their means, the rows' squares are those around 0, less weight × |mean|². */
  private Result result(double[][] centres, double[] sums, int iterations) {
    double[] sizes = new double[centres.length];
    Arrays.setAll(sizes, cluster -> weightOf(cluster, sums));
    int[] order =
        IntStream.of(Ordering.falling(sizes)).filter(cluster -> sizes[cluster] > 0).toArray();
    double between =
        IntStream.of(order)
            .mapToDouble(
                cluster -> sizes[cluster] * Sums.ofProducts(centres[cluster], centres[cluster]))
            .sum();
    return new Result(
        IntStream.of(order).mapToObj(cluster -> centres[cluster]).toArray(double[][]::new),
        IntStream.of(order).mapToDouble(cluster -> sizes[cluster] / totalWeight).toArray(),
        Math.max(0, totalSquares - between),
        iterations);
  }
}

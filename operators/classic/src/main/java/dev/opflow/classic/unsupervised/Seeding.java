package dev.opflow.classic.unsupervised;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Greedy k-means++: each further centre is the best of a few rows, drawn with chances that follow
 * weight × squared distance from the centres so far.
 *
 * @param weights for each block, those of its rows
 * @param lengths for each block, the squared lengths of its rows
 */
record Seeding(
    List<Block> blocks,
    List<double[]> weights,
    List<double[]> lengths,
    int width,
    Workers workers) {

  /** That many centres, or fewer if every row lies on one already. */
  double[][] centres(int count, SplittableRandom random) {
    List<double[]> centres = new ArrayList<>();
    int trials = 2 + (int) Math.log(count);
    double[][] costs = new double[blocks.size()][];
    Arrays.setAll(costs, block -> Arrays.copyOf(weights.get(block), blocks.get(block).rows()));
    double[] blockCosts = Stream.of(costs).mapToDouble(Seeding::sum).toArray();
    while (centres.size() < count && sum(blockCosts) > 0) {
      boolean isFirst = centres.isEmpty();
      double[][] candidates = new double[isFirst ? 1 : trials][width];
      for (double[] candidate : candidates) {
        int block = draw(blockCosts, random);
        blocks.get(block).addRow(draw(costs[block], random), 1, candidate, 0);
      }
      centres.add(candidates[keepBest(new Centres(candidates), isFirst, costs, blockCosts)]);
    }
    return centres.toArray(double[][]::new);
  }

  /** Finds the candidate that leaves the least cost, and takes over the costs that it leaves. */
  private int keepBest(Centres candidates, boolean isFirst, double[][] costs, double[] blockCosts) {
    double[][][] left = new double[blocks.size()][][];
    double[][] leftOfBlocks = new double[blocks.size()][];
    workers.forEach(
        blocks.size(),
        block -> {
          left[block] = candidates.offsets(blocks.get(block));
          leftOfBlocks[block] = new double[left[block].length];
          Arrays.setAll(
              leftOfBlocks[block],
              index -> toCosts(left[block][index], block, isFirst, costs[block]));
        });
    int best =
        IntStream.range(0, left[0].length)
            .boxed()
            .min(
                Comparator.comparingDouble(
                    index -> Stream.of(leftOfBlocks).mapToDouble(sums -> sums[index]).sum()))
            .orElseThrow();
    for (int block = 0; block < costs.length; block++) {
      System.arraycopy(left[block][best], 0, costs[block], 0, costs[block].length);
      blockCosts[block] = leftOfBlocks[block][best];
    }
    return best;
  }

  /** Replaces a candidate's offsets by the costs that it would leave, and gives their sum. */
  private double toCosts(double[] offsets, int block, boolean isFirst, double[] old) {
    double[] ofRows = weights.get(block);
    double[] squaredLengths = lengths.get(block);
    double sum = 0;
    for (int row = 0; row < old.length; row++) {
      double cost = ofRows[row] * Centres.squaredDistance(squaredLengths[row], offsets[row]);
      offsets[row] = isFirst ? cost : Math.min(cost, old[row]);
      sum += offsets[row];
    }
    return sum;
  }

  private static int draw(double[] chances, SplittableRandom random) {
    double rest = random.nextDouble() * sum(chances);
    int drawn = 0;
    for (int index = 0; index < chances.length && rest >= 0; index++) {
      drawn = chances[index] > 0 ? index : drawn;
      rest -= chances[index];
    }
    return drawn;
  }

  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }
}

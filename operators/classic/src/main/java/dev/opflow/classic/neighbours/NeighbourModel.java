package dev.opflow.classic.neighbours;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.learning.ParallelPredictor;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The training rows in the order of their tree, with their targets and weights. */
public record NeighbourModel(
    Encoding encoding,
    BoxTree tree,
    double[] targets,
    double[] weights,
    int neighbours,
    Neighbours.Weighting weighting,
    Target target)
    implements ParallelPredictor {

  private static final int ROWS_OF_A_TASK = 8 * Search.LANES;

  @Override
  public double[][] predict(Batch features, Workers workers) {
    Points queries = Points.of(Cells.of(encoding, features, workers), workers);
    // Rows that lie near each other need the same boxes, so they are searched for together.
    int[] rows = IntStream.range(0, features.rowCount()).toArray();
    queries.arrange(rows, Search.LANES, workers);
    double[][] means = new double[target.outputs()][rows.length];
    workers.forEach(
        Math.ceilDiv(rows.length, ROWS_OF_A_TASK),
        task -> {
          Search search = new Search(tree, neighbours, workers);
          int end = Math.min(rows.length, (task + 1) * ROWS_OF_A_TASK);
          for (int first = task * ROWS_OF_A_TASK; first < end; first += Search.LANES) {
            int[] group = Arrays.copyOfRange(rows, first, Math.min(end, first + Search.LANES));
            search.find(queries, group);
            for (int lane = 0; lane < group.length; lane++) {
              vote(search, lane, means, group[lane]);
            }
          }
        });
    return Answers.ofMeans(target, means);
  }

  @Override
  public boolean holdsRows() {
    return true;
  }

  private void vote(Search search, int lane, double[][] means, int row) {
    boolean hasClasses = target instanceof Target.OfClasses;
    double nearestTarget = targets[search.place(lane, 0)];
    double total = 0;
    for (int rank = 0; rank < neighbours; rank++) {
      int place = search.place(lane, rank);
      double weight = weights[place] * closeness(search, lane, rank);
      total += weight;
      if (hasClasses) {
        means[(int) targets[place]][row] += weight;
      } else {
        means[0][row] += weight * (targets[place] - nearestTarget);
      }
    }
    for (double[] ofOutput : means) {
      ofOutput[row] = ofOutput[row] / total + (hasClasses ? 0 : nearestTarget);
    }
  }

  /** By distance, rows that equal the new one leave no say to the others. */
  private double closeness(Search search, int lane, int rank) {
    if (weighting == Neighbours.Weighting.UNIFORM) {
      return 1;
    }
    double squared = search.squaredDistance(lane, rank);
    if (search.squaredDistance(lane, 0) == 0) {
      return squared == 0 ? 1 : 0;
    }
    return 1 / Math.sqrt(squared);
  }
}

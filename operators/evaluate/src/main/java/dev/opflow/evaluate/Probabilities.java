package dev.opflow.evaluate;

import dev.opflow.api.model.Classes;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The probabilities of one part beside its actual classes, batch by batch. */
record Probabilities(List<Piece> pieces) {
  /** A sure but wrong answer costs −ln of this, about 36, and not infinity. */
  private static final double FLOOR = Math.ulp(1.0);

  /**
   * One batch.
   *
   * @param byClass an array over the rows for each class; empty for one that the model lacks
   */
  record Piece(int[] actual, double[][] byClass) {
    double losses() {
      double sum = 0;
      for (int row = 0; row < actual.length; row++) {
        double[] own = byClass[actual[row]];
        sum -= Math.log(own.length == 0 ? FLOOR : Math.clamp(own[row], FLOOR, 1 - FLOOR));
      }
      return sum;
    }
  }

  static Probabilities of(
      Table rows, Column actual, Classes classes, Map<String, ColumnName> columns) {
    return rows.fold(
        batch -> {
          double[][] byClass =
              classes.names().stream()
                  .map(
                      name ->
                          columns.containsKey(name)
                              ? batch.numbers(columns.get(name))
                              : new double[0])
                  .toArray(double[][]::new);
          Piece piece = new Piece(classes.indexesOf(batch.values(actual.name())), byClass);
          return new Probabilities(new ArrayList<>(List.of(piece)));
        },
        (first, second) -> {
          first.pieces.addAll(second.pieces);
          return first;
        });
  }

  double logLoss() {
    return pieces.stream().mapToDouble(Piece::losses).sum() / rowCount();
  }

  /** Ranks the rows by the probability of a class that the model knows. */
  Ranking ranking(int label) {
    double[] split = new double[rowCount()];
    int ownEnd = 0;
    int othersStart = split.length;
    for (Piece piece : pieces) {
      for (int row = 0; row < piece.actual.length; row++) {
        split[piece.actual[row] == label ? ownEnd++ : --othersStart] = piece.byClass[label][row];
      }
    }
    double[] own = Arrays.copyOf(split, ownEnd);
    double[] others = Arrays.copyOfRange(split, ownEnd, split.length);
    Arrays.sort(own);
    Arrays.sort(others);
    return Ranking.of(own, others);
  }

  private int rowCount() {
    return pieces.stream().mapToInt(piece -> piece.actual.length).sum();
  }
}

package dev.opflow.deep;

import dev.opflow.learning.encoding.EncodedRows;

/** A trained network that is ready to run. Many threads may use it at once. */
interface Forward {
  /**
   * For each of these rows, the sums of the output layer. They are computed in 64 bits, since in 32
   * the rounding of a row's answer could depend on the rows that come with it.
   */
  double[][] outputs(EncodedRows encoded, int[] rows);

  /** How many rows it is best given at once. */
  int blockRows();
}

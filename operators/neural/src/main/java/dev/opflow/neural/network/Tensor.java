package dev.opflow.neural.network;

import dev.opflow.neural.kernel.FloatMatrix;

/** Where one matrix or row of parameters lies in the array of all. Its padding stays 0. */
public record Tensor(Kind kind, int layer, int offset, int rows, int columns) {
  /** What a tensor is for. */
  public enum Kind {
    INPUT_SCALES,
    /** A row for each input, and a column for each unit. */
    WEIGHTS,
    BIASES,
    /** Batch normalisation's γ. */
    GAINS,
    /** Batch normalisation's β. */
    SHIFTS,
    /** Batch normalisation's running mean, which no solver changes. */
    MEANS,
    /** Batch normalisation's running variance, which no solver changes. */
    VARIANCES
  }

  /** This tensor in an array of parameters or of gradients. A single row repeats. */
  public FloatMatrix in(float[] all) {
    return kind == Kind.WEIGHTS
        ? new FloatMatrix(all, offset, FloatMatrix.stride(columns), 1)
        : FloatMatrix.repeating(all, offset);
  }

  /** Where a row starts in the array. */
  int startOf(int row) {
    return offset + row * FloatMatrix.stride(columns);
  }

  /** Where the next tensor starts. */
  int end() {
    return startOf(kind == Kind.WEIGHTS ? FloatMatrix.paddedRows(rows) : 1);
  }
}

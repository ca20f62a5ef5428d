package dev.opflow.neural.network;

/** Some rows of a tensor, whose gradient and step are one task. */
public record Piece(Tensor tensor, int fromRow, int toRow) {
  /** Where the piece starts in the array of parameters. */
  public int from() {
    return tensor.startOf(fromRow);
  }

  /** Where it ends. */
  public int to() {
    return tensor.startOf(toRow);
  }
}

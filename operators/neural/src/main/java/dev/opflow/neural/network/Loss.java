package dev.opflow.neural.network;

/** What a network minimises for each row. */
public sealed interface Loss {
  /**
   * The cross-entropy of the outputs' softmax.
   *
   * @param smoothing the share of the target that is spread evenly over all classes
   */
  record CrossEntropy(double smoothing) implements Loss {}

  /** Half the squared error up to the limit, and from there a straight line. */
  record Huber(double limit) implements Loss {
    /** Half the squared error throughout. */
    public static final Huber SQUARED = new Huber(Double.POSITIVE_INFINITY);
  }

  /** The size of the error. */
  record Absolute() implements Loss {}
}

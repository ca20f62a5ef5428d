package dev.opflow.neural.network;

/** One operation of a {@link Pass}. Several threads may run it on different rows at once. */
interface Stage {
  /** Computes the output's values from the input's. */
  void forward(int from, int to);

  /** Computes the input's errors from the output's. */
  default void backward(int from, int to) {}

  /** Writes, or adds to, the gradient of a piece of this stage's parameters, over all rows. */
  default void gradient(Piece piece, boolean adds) {}

  /** A stage that works on all rows together before each block of them goes on. */
  interface Gathering extends Stage {
    /** Is called once every row has reached the stage on its way forward. */
    void gatherValues();

    /** Is called once every row has reached the stage on its way back. */
    void gatherErrors();
  }
}

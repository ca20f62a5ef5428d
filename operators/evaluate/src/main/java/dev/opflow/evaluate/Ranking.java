package dev.opflow.evaluate;

/** How well a class's probability puts its own rows above the others. Ties count as halves. */
record Ranking(double rocAuc, double averagePrecision) {
  /** From the rising probabilities of the class's own rows and of the other rows. */
  static Ranking of(double[] own, double[] others) {
    double wins = 0;
    double precisions = 0;
    int below = 0;
    int atOrBelow = 0;
    int firstTie = 0;
    for (int index = 0; index < own.length; index++) {
      if (own[index] != own[firstTie]) {
        firstTie = index;
      }
      while (below < others.length && others[below] < own[index]) {
        below++;
      }
      while (atOrBelow < others.length && others[atOrBelow] <= own[index]) {
        atOrBelow++;
      }
      wins += (below + (double) atOrBelow) / 2;
      // The precision of calling every row at or above this probability positive.
      double hits = own.length - firstTie;
      precisions += hits / (hits + others.length - below);
    }
    return new Ranking(wins / own.length / others.length, precisions / own.length);
  }
}

package dev.opflow.classic.neighbours;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Squared distances from one query in each lane. Boxes and points take the same steps in the same
 * order, so rounding never puts a box further away than a point inside it.
 */
final class Distances {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  /** The squared distance between two categories. */
  private static final float UNLIKE = 2;

  private Distances() {}

  /** A bit for each lane whose distance is at most its limit. */
  static long within(float[] distances, int offset, float[] limits) {
    return load(distances, offset).compare(VectorOperators.LE, load(limits, 0)).toLong();
  }

  /** Writes a vector for each of some points, and up to three more that mean nothing. */
  static void toPoints(float[] queries, Points points, int start, int end, float[] into) {
    int width = points.width();
    int numericWidth = points.numericWidth();
    float[] coordinates = points.coordinates();
    for (int row = start; row < end; row += 4) {
      int rowA = row * width;
      int rowB = Math.min(row + 1, end - 1) * width;
      int rowC = Math.min(row + 2, end - 1) * width;
      int rowD = Math.min(row + 3, end - 1) * width;
      FloatVector a = FloatVector.zero(SPECIES);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int index = 0; index < numericWidth; index++) {
        FloatVector query = load(queries, index * LANES);
        a = addSquare(a, query.sub(coordinates[rowA + index]));
        b = addSquare(b, query.sub(coordinates[rowB + index]));
        c = addSquare(c, query.sub(coordinates[rowC + index]));
        d = addSquare(d, query.sub(coordinates[rowD + index]));
      }
      int offset = (row - start) * LANES;
      a.intoArray(into, offset);
      b.intoArray(into, offset + LANES);
      c.intoArray(into, offset + 2 * LANES);
      d.intoArray(into, offset + 3 * LANES);
    }
    for (int index = numericWidth; index < width; index++) {
      addCategories(queries, points, index, start, end, into);
    }
  }

  /** Writes the vector for the nearest spot of a node's box. */
  static void toBox(float[] queries, BoxTree tree, int node, float[] into, int offset) {
    int first = node * tree.points().width();
    FloatVector sum = FloatVector.zero(SPECIES);
    for (int index = 0; index < tree.points().numericWidth(); index++) {
      FloatVector query = load(queries, index * LANES);
      FloatVector low = FloatVector.broadcast(SPECIES, tree.lows()[first + index]);
      FloatVector high = FloatVector.broadcast(SPECIES, tree.highs()[first + index]);
      sum = addSquare(sum, query.sub(query.blend(low, query.lt(low)).blend(high, high.lt(query))));
    }
    for (int index = tree.points().numericWidth(); index < tree.points().width(); index++) {
      FloatVector query = load(queries, index * LANES);
      VectorMask<Float> isAbove = query.compare(VectorOperators.GT, tree.highs()[first + index]);
      sum = sum.add(UNLIKE, query.lt(tree.lows()[first + index]).or(isAbove));
    }
    sum.intoArray(into, offset);
  }

  private static void addCategories(
      float[] queries, Points points, int index, int start, int end, float[] sums) {
    FloatVector query = load(queries, index * LANES);
    for (int row = start; row < end; row++) {
      float code = points.coordinates()[row * points.width() + index];
      int offset = (row - start) * LANES;
      load(sums, offset)
          .add(UNLIKE, query.compare(VectorOperators.NE, code))
          .intoArray(sums, offset);
    }
  }

  private static FloatVector addSquare(FloatVector sum, FloatVector difference) {
    return difference.fma(difference, sum);
  }

  private static FloatVector load(float[] numbers, int offset) {
    return FloatVector.fromArray(SPECIES, numbers, offset);
  }
}

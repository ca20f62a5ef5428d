package dev.opflow.classic.algebra;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Block;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.bytedeco.openblas.global.openblas;
import org.bytedeco.openblas.global.openblas_nolapack;
import smile.linalg.Diag;
import smile.linalg.Order;
import smile.linalg.Transpose;
import smile.linalg.UPLO;
import smile.linalg.blas.cblas_h;

/**
 * The only way to the bundled OpenBLAS, which its first use loads.
 *
 * <p>Smile's calls work on the heap's own arrays, so no garbage can be collected until they return,
 * and every thread of the JVM soon waits for that. They suit the products of a block, which take
 * milliseconds. Decompositions take up to a minute, and go through JavaCPP, which copies.
 */
public final class Algebra {
  /** A smaller matrix is decomposed within some tens of milliseconds. */
  private static final int MIN_SIZE_TO_WATCH = 400;

  /** One eigenvector alone costs about as much as this many do when all are found together. */
  private static final int COST_OF_PICKING = 8;

  private static final int BY_COLUMN = openblas.LAPACK_COL_MAJOR;
  private static final byte LOWER = 'L';
  private static final byte WITH_VECTORS = 'V';
  private static final byte BY_RANK = 'I';

  static {
    // With one thread, OpenBLAS stays within the run's budget, and its sums in one order.
    openblas_nolapack.blas_set_num_threads(1);
    // Smile opens a system library by name, and then looks in those that are loaded already. The
    // JDK's own library always opens and has no BLAS, which leaves the bundled one.
    System.setProperty("smile.lib.blas", "java");
  }

  private Algebra() {}

  /** Eigenvalues, the greatest first, and a unit vector for each. */
  public record Spectrum(double[] values, double[][] vectors) {}

  /** At least that many of the greatest eigenvalues of a symmetric matrix, or all that it has. */
  public static Spectrum spectrum(double[][] symmetric, int wanted, Workers workers) {
    int size = symmetric.length;
    int count = wanted > size / COST_OF_PICKING ? size : wanted;
    double[] cells = flat(symmetric);
    double[] values = new double[size];
    double[] vectors = count == size ? cells : new double[count * size];
    decompose(
        size,
        workers,
        () ->
            count == size
                ? openblas.LAPACKE_dsyevd(BY_COLUMN, WITH_VECTORS, LOWER, size, cells, size, values)
                : pickGreatest(cells, count, values, vectors));
    Spectrum falling = new Spectrum(new double[count], new double[count][]);
    for (int rank = 0; rank < count; rank++) {
      int place = count - 1 - rank;
      falling.values[rank] = values[place];
      falling.vectors[rank] = Arrays.copyOfRange(vectors, place * size, (place + 1) * size);
    }
    return falling;
  }

  /** Gives the x of (matrix + shift × I) x = b for any b. The sum must be positive definite. */
  public static UnaryOperator<double[]> solver(
      double[][] symmetric, double shift, Workers workers) {
    int size = symmetric.length;
    double[] factors = flat(symmetric);
    for (int index = 0; index < size; index++) {
      factors[index * size + index] += shift;
    }
    decompose(
        size, workers, () -> openblas.LAPACKE_dpotrf_work(BY_COLUMN, LOWER, size, factors, size));
    return b -> {
      double[] x = b.clone();
      solveTriangle(factors, Transpose.NO_TRANSPOSE, x);
      solveTriangle(factors, Transpose.TRANSPOSE, x);
      return x;
    };
  }

  /** Adds the product of each pair of columns to the lower triangle of a matrix, row by row. */
  static void addProducts(double[] columns, int stride, double[] matrix, int matrixWidth) {
    if (columns.length > 0) {
      cblas_h.cblas_dsyrk(
          Order.COL_MAJOR.blas(),
          UPLO.UPPER.blas(),
          Transpose.TRANSPOSE.blas(),
          columns.length / stride,
          stride,
          1,
          MemorySegment.ofArray(columns),
          stride,
          1,
          MemorySegment.ofArray(matrix),
          matrixWidth);
    }
  }

  /** For each row of one block, the products of its numbers with those of each row of another. */
  static double[] productsOfRows(Block one, Block other) {
    double[] products = new double[one.rows() * other.rows()];
    if (one.numericWidth() > 0) {
      cblas_h.cblas_dgemm(
          Order.COL_MAJOR.blas(),
          Transpose.NO_TRANSPOSE.blas(),
          Transpose.TRANSPOSE.blas(),
          other.rows(),
          one.rows(),
          one.numericWidth(),
          1,
          MemorySegment.ofArray(other.numbers()),
          other.stride(),
          MemorySegment.ofArray(one.numbers()),
          one.stride(),
          0,
          MemorySegment.ofArray(products),
          other.rows());
    }
    return products;
  }

  /**
   * For each list of factors, adds Σ factor × number over the rows to its own stretch of the sums.
   */
  static void addRows(Block block, double[][] factors, double[] sums) {
    if (block.numericWidth() > 0) {
      cblas_h.cblas_dgemm(
          Order.COL_MAJOR.blas(),
          Transpose.TRANSPOSE.blas(),
          Transpose.NO_TRANSPOSE.blas(),
          block.numericWidth(),
          factors.length,
          block.stride(),
          1,
          MemorySegment.ofArray(block.numbers()),
          block.stride(),
          MemorySegment.ofArray(flat(factors)),
          block.stride(),
          1,
          MemorySegment.ofArray(sums),
          sums.length / factors.length);
    }
  }

  /** Writes that many eigenvalues, rising to the greatest, and their vectors. */
  private static int pickGreatest(double[] cells, int count, double[] values, double[] vectors) {
    int size = values.length;
    return openblas.LAPACKE_dsyevr(
        BY_COLUMN,
        WITH_VECTORS,
        BY_RANK,
        LOWER,
        size,
        cells,
        size,
        0,
        0,
        size - count + 1,
        size,
        0,
        new int[1],
        values,
        vectors,
        size,
        new int[2 * count]);
  }

  private static void solveTriangle(double[] lower, Transpose transpose, double[] x) {
    cblas_h.cblas_dtrsv(
        Order.COL_MAJOR.blas(),
        UPLO.LOWER.blas(),
        transpose.blas(),
        Diag.NON_UNIT.blas(),
        x.length,
        MemorySegment.ofArray(lower),
        x.length,
        MemorySegment.ofArray(x),
        1);
  }

  private static double[] flat(double[][] rows) {
    int width = rows[0].length;
    double[] cells = new double[rows.length * width];
    for (int row = 0; row < rows.length; row++) {
      System.arraycopy(rows[row], 0, cells, row * width, width);
    }
    return cells;
  }

  private static void decompose(int size, Workers workers, Supplier<Integer> routine) {
    int status = size < MIN_SIZE_TO_WATCH ? routine.get() : workers.detached(routine);
    if (status != 0) {
      throw new ArithmeticException("LAPACK ended with status " + status);
    }
  }
}

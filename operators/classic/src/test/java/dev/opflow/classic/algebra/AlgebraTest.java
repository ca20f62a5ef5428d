package dev.opflow.classic.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.engine.run.RunWorkers;
import dev.opflow.engine.run.ThreadBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class AlgebraTest {
  @Test
  void findsTheSpectrumAndSolves() {
    double[][] matrix = {{2, 1}, {1, 2}};
    assertThat(Algebra.spectrum(matrix, 2, Workers.SERIAL).values())
        .containsExactly(new double[] {3, 1}, within(1e-14));
    assertThat(Algebra.solver(matrix, 1, Workers.SERIAL).apply(new double[] {5, 7}))
        .containsExactly(new double[] {1, 2}, within(1e-14));
  }

  @Test
  void picksTheGreatestOfManyEigenvalues() {
    double[][] diagonal = new double[20][20];
    for (int index = 0; index < diagonal.length; index++) {
      diagonal[index][index] = index * 7 % 20;
    }
    Algebra.Spectrum spectrum = Algebra.spectrum(diagonal, 2, Workers.SERIAL);
    assertThat(spectrum.values()).containsExactly(new double[] {19, 18}, within(1e-12));
    assertThat(Math.abs(spectrum.vectors()[0][17])).isCloseTo(1, within(1e-12));
    assertThat(Math.abs(spectrum.vectors()[1][14])).isCloseTo(1, within(1e-12));
  }

  /** Taking all stack traces stops every thread, as collecting garbage does. */
  @Test
  void theJvmCanStopItsThreadsInTheMiddleOfADecomposition() {
    double[][] matrix = randomMatrix();
    boolean wasStopped = false;
    for (int attempt = 0; attempt < 20 && !wasStopped; attempt++) {
      CompletableFuture<?> work =
          CompletableFuture.runAsync(() -> Algebra.spectrum(matrix, matrix.length, Workers.SERIAL));
      while (!work.isDone() && !wasStopped) {
        wasStopped =
            Thread.getAllStackTraces().values().stream()
                .anyMatch(stack -> stack.length > 0 && stack[0].getMethodName().contains("dsyevd"));
      }
      work.join();
    }
    assertThat(wasStopped).isTrue();
  }

  private static double[][] randomMatrix() {
    double[][] matrix = new double[700][];
    Arrays.setAll(matrix, row -> new SplittableRandom(row).doubles(matrix.length).toArray());
    return matrix;
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theOnlyBlasInTheProcessIsTheBundledOne() throws IOException {
    Algebra.spectrum(new double[][] {{1}}, 1, Workers.SERIAL);
    String bundled = Loader.getCacheDir().toPath().toRealPath().toString();
    assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
        .filteredOn(mapping -> mapping.matches(".*/lib[^/]*(blas|lapack|mkl)[^/]*"))
        .isNotEmpty()
        .allMatch(mapping -> mapping.contains(bundled));
  }

  @Test
  void aStoppedRunDoesNotWaitForALargeDecomposition() {
    double[][] matrix = randomMatrix();
    try (ThreadBudget budget = new ThreadBudget(1)) {
      RunWorkers workers = new RunWorkers(budget);
      workers.cancel();
      assertThatThrownBy(() -> Algebra.spectrum(matrix, 700, workers))
          .isInstanceOf(CancellationException.class);
    }
  }
}

package dev.opflow.neural;

import dev.opflow.api.model.Task;
import dev.opflow.neural.kernel.Activations;
import dev.opflow.neural.kernel.Cells;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Products;
import dev.opflow.neural.kernel.Spans;
import dev.opflow.neural.kernel.Updates;
import dev.opflow.neural.network.Activation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the JVM compile the kernels while the file loads. Until then they run hundreds of times more
 * slowly, and the JVM only compiles what has been called often.
 */
final class WarmUp {
  private static final int ROUNDS = 300;
  private static final int CALLS_PER_ROUND = 10;

  /** Between rounds, the compiler gets the processor. */
  private static final long PAUSE_NANOS = 1_000_000;

  /** Loops must run a few times, or the compiler will take no care over them. */
  private static final int ROWS = 8;

  private static final int SPAN = ROWS * FloatMatrix.COLUMN_UNIT;
  private static final Set<Needs> BEGUN = ConcurrentHashMap.newKeySet();

  private final FloatMatrix a = FloatMatrix.of(ROWS, SPAN);
  private final FloatMatrix b = FloatMatrix.of(ROWS, SPAN);
  private final float[] x = new float[SPAN];
  private final float[] y = new float[SPAN];

  private WarmUp() {}

  /** Starts on the kernels that these settings need, unless that has been done. */
  static void start(MlpSettings settings, Task task) {
    Design design = Design.of(settings, Design.ANY_ROWS);
    boolean drops = design.isAuto() || !settings.layers().dropout().isEmpty();
    boolean scales = design.isAuto() || settings.layers().batchNorm().contains(true);
    Needs needs = new Needs(task, design.solver(), design.activation(), drops, scales);
    if (BEGUN.add(needs)) {
      Thread.ofPlatform()
          .daemon()
          .name("opflow-warm-up")
          .start(() -> repeat(new WarmUp().kernels(needs)));
    }
  }

  private record Needs(
      Task task, Solver solver, Activation activation, boolean drops, boolean scales) {}

  private List<Runnable> kernels(Needs needs) {
    List<Runnable> kernels = new ArrayList<>();
    kernels.add(() -> Products.multiply(a, a, a, b, 0, 4, ROWS, 7 * FloatMatrix.COLUMN_UNIT));
    kernels.add(() -> needs.activation().apply(x, y, 0, SPAN));
    kernels.add(() -> Spans.multiply(x, y, 0, SPAN));
    kernels.add(() -> Spans.combine(x, 0, x, 0, y, 0, SPAN));
    kernels.add(() -> Spans.dot(x, x, 0, SPAN, y));
    kernels.add(() -> Cells.sumProducts(a, a, a, b, ROWS, 1));
    if (needs.task() == Task.CLASSES) {
      kernels.add(() -> Activations.exp(x, y, 0, SPAN, 1, 0));
    }
    if (needs.drops()) {
      kernels.add(() -> Activations.drop(x, y, 0, SPAN, 0.5f, 0));
    }
    if (needs.scales()) {
      kernels.add(() -> Cells.multiplyAdd(a, a, a, b, 0, ROWS, 1));
    }
    Updates.Decays decays = new Updates.Decays(0, 0, 1);
    switch (needs.solver()) {
      case ADAM, ADAMW ->
          kernels.add(() -> Updates.adam(x, a.cells(), y, b.cells(), 0, SPAN, decays, 0, 0));
      case SGD -> kernels.add(() -> Updates.momentum(x, a.cells(), y, 0, SPAN, 0, 0));
      case LBFGS -> {}
    }
    return kernels;
  }

  private static void repeat(List<Runnable> kernels) {
    for (int round = 0; round < ROUNDS; round++) {
      for (int call = 0; call < CALLS_PER_ROUND; call++) {
        kernels.forEach(Runnable::run);
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }
}

package dev.opflow.deep;

import org.deeplearning4j.util.CrashReportingUtil;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** Loads ND4J, which takes a second or two, when a network first needs it. */
final class Backend {
  private static boolean isReady;

  private Backend() {}

  /** One thread keeps ND4J within the run's budget, and its sums in one order. */
  static synchronized void load() {
    if (!isReady) {
      CrashReportingUtil.crashDumpsEnabled(false);
      Nd4j.getMemoryManager().togglePeriodicGc(false);
      Nd4j.getEnvironment().setMaxThreads(1);
      Nd4j.getEnvironment().setMaxMasterThreads(1);
      Nd4j.factory().blas().setMaxThreads(1);
      isReady = true;
    }
    // OpenMP has this setting for each thread.
    NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
  }

  /**
   * Frees the memory outside the heap that this thread's networks have reused from step to step.
   */
  static void release() {
    Nd4j.getWorkspaceManager().destroyAllWorkspacesForCurrentThread();
  }
}

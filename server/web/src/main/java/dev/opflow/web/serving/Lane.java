package dev.opflow.web.serving;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * A bounded queue of jobs, and the threads that work it off. A thread takes all that has come in
 * while it was busy, so that under load many requests share the fixed cost of one call to the
 * model, and a lone request never waits for company.
 */
final class Lane {
  static final int MAX_WAITING_JOBS = 4_096;
  static final long MAX_WAITING_BYTES = 64L << 20;

  /** One core is left to the event loop. */
  private static final int MAX_THREADS =
      Math.max(1, Runtime.getRuntime().availableProcessors() - 1);

  private final Executor threads;
  private final int jobsAtOnce;
  private final Consumer<List<Job>> work;
  private final Deque<Job> waiting = new ArrayDeque<>();
  private long waitingBytes;
  private int busyThreads;

  /** A lane whose work answers that many jobs at once, at most. */
  Lane(Executor threads, int jobsAtOnce, Consumer<List<Job>> work) {
    this.threads = threads;
    this.jobsAtOnce = jobsAtOnce;
    this.work = work;
  }

  /** Queues a job, and says whether there was room. */
  boolean offer(Job job) {
    synchronized (this) {
      if (waiting.size() == MAX_WAITING_JOBS
          || waitingBytes + job.body().length > MAX_WAITING_BYTES) {
        return false;
      }
      waiting.add(job);
      waitingBytes += job.body().length;
      if (busyThreads == MAX_THREADS) {
        return true;
      }
      busyThreads++;
    }
    threads.execute(this::workOff);
    return true;
  }

  private void workOff() {
    for (List<Job> jobs = take(); !jobs.isEmpty(); jobs = take()) {
      try {
        work.accept(jobs);
      } catch (Throwable failure) {
        for (Job job : jobs) {
          job.answer().completeExceptionally(failure);
        }
      }
    }
  }

  /** The next jobs whose callers still wait. With none, the thread leaves the lane. */
  private synchronized List<Job> take() {
    List<Job> jobs = new ArrayList<>();
    while (jobs.size() < jobsAtOnce && !waiting.isEmpty()) {
      Job job = waiting.remove();
      waitingBytes -= job.body().length;
      if (!job.answer().isCancelled()) {
        jobs.add(job);
      }
    }
    if (jobs.isEmpty()) {
      busyThreads--;
    }
    return jobs;
  }
}

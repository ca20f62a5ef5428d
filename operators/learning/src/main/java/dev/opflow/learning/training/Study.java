package dev.opflow.learning.training;

import dev.opflow.api.Fitting;
import dev.opflow.api.table.Shuffle;
import java.util.SplittableRandom;

/** Takes one network through its rows on this machine, in a new order each epoch. */
final class Study {
  private final Network network;
  private final Shard rows;
  private final Regimen regimen;
  private final Fitting fitting;
  private final SplittableRandom random;
  private final int[] order;
  private final int stepsPerEpoch;
  private final Clock clock = new Clock();
  private final Batches lessons;

  Study(Network network, Shard rows, int index, Regimen regimen, long seed, Fitting fitting) {
    this.network = network;
    this.rows = rows;
    this.regimen = regimen;
    this.fitting = fitting;
    random = new SplittableRandom(seed);
    order = rows.folds().get(index).fit().clone();
    int batchRows = regimen.batchRows(order.length);
    stepsPerEpoch = Math.ceilDiv(order.length, batchRows);
    lessons = new Batches(rows.examples(index), order, batchRows, clock);
  }

  Epoch learn(Course.Assignment assignment) {
    if (assignment.iteration() > 1 && stepsPerEpoch > 1) {
      Shuffle.inPlace(order, random);
    }
    clock.slowdown = assignment.slowdown();
    network.learn(lessons.rewind());
    double penalty = network.penalty((double) order.length / stepsPerEpoch);
    int index = assignment.network();
    boolean hasExam = rows.folds().get(index).check().length > 0;
    return new Epoch(
        assignment.iteration(),
        lessons.totals().score().plus(penalty),
        hasExam ? rows.examine(index, network::score).score() : Score.NONE,
        clock.rate());
  }

  /** Counts the steps, and lets the user in between them. */
  private final class Clock implements Batches.Pace {
    private long steps;
    private double slowdown;

    @Override
    public boolean step() {
      fitting.workers().checkCancelled();
      if (lessons.covered() > 0 && fitting.shouldWrapUp()) {
        return false;
      }
      steps++;
      return true;
    }

    @Override
    public double rate() {
      return slowdown * regimen.rateAt(progress());
    }

    @Override
    public double progress() {
      return (steps - 0.5) / ((double) stepsPerEpoch * regimen.maxIterations());
    }
  }
}

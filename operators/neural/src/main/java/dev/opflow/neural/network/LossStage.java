package dev.opflow.neural.network;

import dev.opflow.learning.training.Batches;
import dev.opflow.neural.kernel.Activations;

/** Compares the outputs with the targets: gives each row's loss and guess, and the first errors. */
final class LossStage implements Stage {
  private final Chunk chunk;
  private final Loss loss;
  private final Signal signal;
  private final float[] outputs;
  private final float[] errors;
  private final float[] powers;
  private final float[] targets;
  private final float[] weights;
  private final double[] losses;

  LossStage(Chunk chunk, Loss loss, Signal signal, int capacity) {
    this.chunk = chunk;
    this.loss = loss;
    this.signal = signal;
    outputs = signal.values().cells();
    errors = signal.errors().cells();
    powers = signal.spare();
    targets = new float[capacity];
    weights = new float[capacity];
    losses = new double[capacity];
  }

  @Override
  public void forward(int from, int to) {
    chunk.batch.copyTargets(chunk.first + from, chunk.first + to, targets, weights, from);
    switch (loss) {
      case Loss.CrossEntropy(double smoothing) -> crossEntropy((float) smoothing, from, to);
      case Loss.Huber(double limit) -> huber((float) limit, from, to);
      case Loss.Absolute() -> absolute(from, to);
    }
  }

  /** The sum of the weighted losses of the chunk's rows. */
  double total() {
    double total = 0;
    for (int row = 0; row < chunk.rows; row++) {
      total += losses[row];
    }
    return total;
  }

  private void huber(float limit, int from, int to) {
    float perRow = 1f / chunk.batch.size();
    for (int row = from; row < to; row++) {
      float error = errorOf(row);
      float slope = Math.abs(error) > limit ? Math.copySign(limit, error) : error;
      losses[row] = (error - slope * 0.5) * slope * weights[row];
      errors[signal.startOf(row)] = slope * weights[row] * perRow;
    }
  }

  private void absolute(int from, int to) {
    float perRow = 1f / chunk.batch.size();
    for (int row = from; row < to; row++) {
      float error = errorOf(row);
      losses[row] = Math.abs(error) * weights[row];
      errors[signal.startOf(row)] = Math.signum(error) * weights[row] * perRow;
    }
  }

  private float errorOf(int row) {
    float output = outputs[signal.startOf(row)];
    chunk.batch.guess(chunk.first + row, output);
    return output - targets[row];
  }

  private void crossEntropy(float smoothing, int from, int to) {
    Batches batch = chunk.batch;
    for (int row = from; row < to; row++) {
      batch.guess(chunk.first + row, (float) lowerByGreatest(signal.startOf(row)));
    }
    Activations.exp(outputs, powers, signal.startOf(from), signal.startOf(to), 1, 0);
    for (int row = from; row < to; row++) {
      compare(row, smoothing, weights[row] / batch.size());
    }
  }

  /** Shifts a row's outputs so that the greatest is 0, and gives its class. */
  private int lowerByGreatest(int start) {
    int end = start + signal.width();
    int best = start;
    float greatest = outputs[start];
    for (int at = start + 1; at < end; at++) {
      if (outputs[at] > greatest) {
        greatest = outputs[at];
        best = at;
      }
    }
    for (int at = start; at < end; at++) {
      outputs[at] -= greatest;
    }
    return best - start;
  }

  private void compare(int row, float smoothing, float share) {
    int start = signal.startOf(row);
    int end = start + signal.width();
    double powerSum = 0;
    float outputSum = 0;
    for (int at = start; at < end; at++) {
      powerSum += powers[at];
      outputSum += outputs[at];
    }
    float spread = smoothing / signal.width();
    float factor = (float) (share / powerSum);
    for (int at = start; at < end; at++) {
      errors[at] = powers[at] * factor - spread * share;
    }
    int wanted = start + (int) targets[row];
    errors[wanted] -= (1 - smoothing) * share;
    losses[row] =
        weights[row]
            * (Math.log(powerSum) - (1 - smoothing) * outputs[wanted] - spread * outputSum);
  }
}

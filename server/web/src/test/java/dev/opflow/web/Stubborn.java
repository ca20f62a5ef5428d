package dev.opflow.web;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import java.util.Arrays;
import java.util.concurrent.Semaphore;

/** A learner whose model gives one answer, waits to be released at a 13, and breaks at a 66. */
@Describe(id = "stubborn", title = "Stubborn", category = Category.LEARN)
final class Stubborn implements Learner<Stubborn.Settings> {
  static final Semaphore WAITING = new Semaphore(0);
  static final Semaphore RELEASE = new Semaphore(0);

  record Settings(double answer) {}

  record Answer(double answer) implements Predictor {
    @Override
    public double[][] predict(Batch features) {
      double[] answers = features.values("n").numbers().clone();
      for (double number : answers) {
        if (number == 13) {
          WAITING.release();
          RELEASE.acquireUninterruptibly();
        } else if (number == 66) {
          throw new IllegalStateException("a fault");
        }
      }
      Arrays.fill(answers, answer);
      return new double[][] {answers};
    }
  }

  @Override
  public Task task() {
    return Task.NUMBERS;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    return new Answer(settings.answer());
  }
}

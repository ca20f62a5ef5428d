package dev.opflow.learning.training;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import dev.opflow.testkit.Tables;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Examples for tests of the training loop. */
final class Rows {
  private Rows() {}

  /** That many rows, of which every fourth is of the class 1. */
  static Examples twoClasses(int count) {
    Stream<String> lines = IntStream.range(0, count).mapToObj(row -> row + "," + (row % 4 == 0));
    return of(Stream.concat(Stream.of("x, y:label"), lines).toArray(String[]::new));
  }

  static Examples of(String... lines) {
    Training training = Training.of(Task.CLASSES, Tables.of(lines), Fitting.SILENT);
    return Examples.of(
        training,
        Encoding.standard(training, Fitting.SILENT),
        new Target.OfClasses(2),
        ClassWeights.NONE,
        Workers.SERIAL);
  }
}

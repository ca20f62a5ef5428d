package dev.opflow.deep;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Training;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.report.Anatomy;
import dev.opflow.learning.report.ModelInformation;
import dev.opflow.learning.training.Batches;
import dev.opflow.learning.training.ClassWeights;
import dev.opflow.learning.training.Course;
import dev.opflow.learning.training.Examples;
import dev.opflow.learning.training.Fold;
import dev.opflow.learning.training.History;
import dev.opflow.learning.training.LocalCourse;
import dev.opflow.learning.training.Regimen;
import dev.opflow.learning.training.Shard;
import dev.opflow.learning.training.Trainer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.nd4j.linalg.lossfunctions.ILossFunction;

/** One fit of a deep network, from raw rows to the model and its views. */
record DeepTraining(DeepSettings settings, Training training, Fitting fitting) {
  /** The rows on which the views' gradient is taken. */
  private static final int INSPECTED_ROWS = 256;

  /**
   * ND4J holds a batch's values at every layer outside the heap, where too many would not fail the
   * node but make the system end Opflow.
   */
  private static final long MAX_BATCH_VALUES = 200_000_000;

  DeepNetwork run(Target target, ClassWeights classWeights, Supplier<ILossFunction> loss) {
    Encoding encoding = Encoding.standard(training, fitting);
    Inlets inlets =
        new Inlets(
            encoding, encoding.columns().stream().mapToInt(settings::embeddingSizeOf).toArray());
    Blueprint blueprint = new Blueprint(inlets, settings.layers(), target);
    Examples examples = Examples.of(training, encoding, target, classWeights, fitting.workers());
    // Neither the loading of ND4J nor one step, however large its batch, can be stopped.
    return fitting
        .workers()
        .detached(
            () -> {
              Backend.load();
              try {
                return train(blueprint, examples, loss.get());
              } finally {
                Backend.release();
              }
            });
  }

  private DeepNetwork train(Blueprint blueprint, Examples examples, ILossFunction loss) {
    SplittableRandom random = new SplittableRandom(fitting.seed());
    Regimen regimen = settings.regimenFor(examples.fitCount());
    Fold fold = Fold.of(examples, regimen, 1, random.nextLong(), fitting.workers()).getFirst();
    checkBatchSize(blueprint, regimen.batchRows(fold.fit().length));
    LearningGraph network =
        new LearningGraph(blueprint, settings, loss, examples, random.nextLong());
    Shard rows = new Shard(List.of(examples), List.of(fold));
    Course course = new LocalCourse(List.of(network), rows, regimen, random, fitting);
    History history = new Trainer(course, training.signature().task(), regimen, fitting).finish();
    if (!fitting.isTrial()) {
      Batches sample = new Batches(examples, fold.fit(), INSPECTED_ROWS, Batches.Pace.STILL);
      sample.next();
      Anatomy anatomy =
          new Inspection(blueprint, network.differentiated(sample), sample.size()).anatomy();
      ModelInformation.present(anatomy, history, regimen, training.signature().task(), fitting);
    }
    return network.snapshot();
  }

  private static void checkBatchSize(Blueprint blueprint, int rows) {
    long valuesPerRow = Arrays.stream(blueprint.widths()).asLongStream().sum();
    long maxRows = MAX_BATCH_VALUES / valuesPerRow;
    if (rows > maxRows) {
      throw new ProblemException(
          "batchSize",
          String.format(
              Locale.ROOT,
              "A batch of %,d rows needs too much memory in this network, where the limit is %,d. Use a smaller batch size.",
              rows,
              maxRows));
    }
  }
}

package dev.opflow.evaluate.explain;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Input;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Values;
import dev.opflow.evaluate.Judge;
import dev.opflow.evaluate.Metric;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * How much worse a metric gets when an input's cells are shuffled among the rows.
 *
 * @param orders the same for every input, so that chance favours none
 */
record Permutation(
    Experiment experiment,
    Judge judge,
    Metric metric,
    double loss,
    List<int[]> orders,
    Workers workers)
    implements Reliance {
  /** It notices a change in the probabilities, even where the predicted class stays the same. */
  static final Metric FOR_CLASSES = Metric.LOG_LOSS;

  static Permutation of(
      Probe probe, Evidence evidence, Batch rows, Importance.Settings settings, Fitting fitting) {
    Model model = probe.model();
    Metric metric = Metric.chosen(settings.metric(), FOR_CLASSES, model);
    Batch labelled =
        evidence
            .labels(rows)
            .map(labels -> rows.where(row -> !labels.isMissing(row)))
            .filter(kept -> kept.rowCount() > 1)
            .orElseThrow(
                () ->
                    new ProblemException(
                        "Permutation importance needs at least two held-out rows with a value in the label \"%s\"."
                            .formatted(model.signature().label().name())));
    Experiment experiment = new Experiment(probe, evidence.inputs(labelled));
    Judge judge =
        new Judge(
            model,
            evidence.labels(labelled).orElseThrow(),
            evidence.positiveClass(),
            fitting.workers());
    double loss = metric.asLoss(judge.score(metric, experiment.answers()));
    if (!Double.isFinite(loss)) {
      throw new ProblemException(
          "metric",
          "%s is undefined for the held-out rows. Choose another metric."
              .formatted(metric.title()));
    }
    SplittableRandom random = new SplittableRandom(fitting.seed());
    List<int[]> orders =
        Stream.generate(() -> Shuffle.ofRange(labelled.rowCount(), random))
            .limit(settings.repeats())
            .toList();
    return new Permutation(experiment, judge, metric, loss, orders, fitting.workers());
  }

  @Override
  public double[] on(Input input) {
    double[] worsenings = new double[orders.size()];
    workers.forEach(
        worsenings.length,
        repeat -> {
          Values shuffled = experiment.cells(input).take(orders.get(repeat));
          double score = judge.score(metric, experiment.answersWith(input, shuffled));
          worsenings[repeat] = metric.asLoss(score) - loss;
        });
    return worsenings;
  }

  @Override
  public String title() {
    return "How much worse the score gets when a column is shuffled";
  }

  @Override
  public String measure() {
    return metric.title();
  }
}

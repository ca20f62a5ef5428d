package dev.opflow.web.serving;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.RowScorer;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.engine.json.Json;
import dev.opflow.web.http.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Answers the requests to one version of a model. All that can be prepared is, once. */
final class Predictions {
  static final int MAX_BODY_BYTES = 16 << 20;
  private static final int MAX_INSTANCES = 10_000;

  /** Bounds the answer of a model with very many classes. */
  private static final int MAX_PROBABILITIES = 1_000_000;

  /** Larger requests have a lane of their own, so that they hold up no single rows. */
  private static final int SMALL_BODY_BYTES = 32 << 10;

  private static final int SMALL_JOBS_AT_ONCE = 64;

  /** More rows than these gain nothing by joining others. */
  private static final int FEW_ROWS = 16;

  private final RowScorer scorer;
  private final InstanceReader reader;
  private final PredictionWriter writer;
  private final int maxInstances;
  private final Lane small;
  private final Lane large;

  private record Read(Job job, Instances instances) {}

  Predictions(Model model, Executor threads) {
    List<Column> inputs = model.requiredColumns();
    maxInstances =
        Math.min(MAX_INSTANCES, MAX_PROBABILITIES / Math.max(1, model.classes().count()));
    // No reader has seen these cells, so what stood for a missing value is still in them.
    scorer =
        new RowScorer(model, Schema.of(inputs).map(input -> Column.of(input.name(), input.type())));
    reader = new InstanceReader(inputs, maxInstances);
    writer = new PredictionWriter(model);
    small = new Lane(threads, SMALL_JOBS_AT_ONCE, this::answer);
    large = new Lane(threads, 1, this::answer);
  }

  int maxInstances() {
    return maxInstances;
  }

  /** Returns at once. The answer fails with a problem or a refusal, and may be cancelled. */
  CompletableFuture<byte[]> ask(byte[] body) {
    Job job = new Job(body, new CompletableFuture<>());
    if (!(body.length <= SMALL_BODY_BYTES ? small : large).offer(job)) {
      job.answer()
          .completeExceptionally(
              new Refusal(503, "Too many requests are waiting for this model. Try again shortly."));
    }
    return job.answer();
  }

  /**
   * Scores one row on the calling thread. Only a fault of the model's own comes through: a formula
   * may well refuse this row and take others.
   */
  void rehearse(List<String> row) {
    byte[] body = Json.MAPPER.writeValueAsBytes(Map.of("instances", List.of(row)));
    try {
      Job job = new Job(body, new CompletableFuture<>());
      score(List.of(new Read(job, reader.read(body))), Workers.SERIAL);
    } catch (ProblemException _) {
      // It has loaded what it needs all the same.
    }
  }

  private void answer(List<Job> jobs) {
    List<Read> usual = new ArrayList<>();
    List<Read> alone = new ArrayList<>();
    for (Job job : jobs) {
      try {
        Instances instances = reader.read(job.body());
        (instances.isUsual() && instances.rows().rowCount() <= FEW_ROWS ? usual : alone)
            .add(new Read(job, instances));
      } catch (RuntimeException failure) {
        job.answer().completeExceptionally(failure);
      }
    }
    if (usual.size() < 2 || !answerTogether(usual)) {
      alone.addAll(usual);
    }
    alone.forEach(this::answerAlone);
  }

  /** Says whether that worked. One bad value must not fail the other callers. */
  private boolean answerTogether(List<Read> requests) {
    try {
      score(requests, Workers.SERIAL);
      return true;
    } catch (RuntimeException _) {
      return false;
    }
  }

  private void answerAlone(Read request) {
    try {
      score(List.of(request), request.job().workers());
    } catch (RuntimeException failure) {
      request.job().answer().completeExceptionally(failure);
    }
  }

  private void score(List<Read> requests, Workers workers) {
    Batch rows =
        requests.size() == 1
            ? requests.getFirst().instances().rows()
            : Batch.concat(requests.stream().map(read -> read.instances().rows()).toList());
    Batch predictions = scorer.predict(rows, workers);
    List<Values> predicted = predictions.names().stream().map(predictions::values).toList();
    boolean allAreKnown = scorer.unseen(rows).isEmpty();
    int firstRow = 0;
    for (Read request : requests) {
      Batch own = request.instances().rows();
      request
          .job()
          .answer()
          .complete(
              writer.write(
                  request.instances(),
                  predicted,
                  firstRow,
                  allAreKnown ? Map.of() : scorer.unseen(own)));
      firstRow += own.rowCount();
    }
  }
}

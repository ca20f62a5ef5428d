package dev.opflow.engine.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.Workers;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.catalog.ContextLoader;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.files.FileDigests;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.node.Forecast;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.NodePlanning;
import dev.opflow.engine.node.Shape;
import dev.opflow.engine.settings.Bound;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Plans single nodes, and remembers the answers: an edit replans only what it can affect. */
public final class Forecaster {
  private static final int MAX_REMEMBERED = 4_000;

  private static final String NO_FILES = Fingerprint.of(List.of());

  private final FaultLog faults;
  private final FileDigests digests = new FileDigests();
  private final Cache<Question, Forecast> answers =
      Caffeine.newBuilder()
          .maximumSize(MAX_REMEMBERED)
          .softValues()
          .executor(Runnable::run)
          .build();

  private final Cache<NodeKey, Long> rowEstimates =
      Caffeine.newBuilder().maximumSize(MAX_REMEMBERED).executor(Runnable::run).build();

  private record Question(
      Definition definition, String settings, String files, Inputs<Shape> inputs) {}

  /** A forecaster that logs operators' own faults there. */
  public Forecaster(FaultLog faults) {
    this.faults = faults;
  }

  /**
   * A hash of the files that the settings name for reading.
   *
   * @throws ProblemException if a file cannot be read, or one named for writing may not be written
   */
  public String checkFiles(Bound bound, FlowResources resources, Workers workers) {
    for (Bound.Mention file : bound.files(true)) {
      atSetting(file, () -> resources.locate(new OutputFile(file.name())));
    }
    List<String> hashes = new ArrayList<>();
    for (Bound.Mention file : bound.files(false)) {
      InputFile input = new InputFile(file.name());
      hashes.add(atSetting(file, () -> digests.of(resources.find(input), workers)));
    }
    return hashes.isEmpty() ? NO_FILES : Fingerprint.of(hashes);
  }

  /** Plans a node, whose files have the given hash. */
  public Forecast forecast(
      Definition definition,
      Node node,
      String files,
      Inputs<Shape> inputs,
      Resources resources,
      Workers workers) {
    Question question = new Question(definition, node.settings().toString(), files, inputs);
    Forecast forecast = answers.getIfPresent(question);
    if (forecast == null) {
      Supplier<Forecast> planning =
          () -> NodePlanning.forecast(definition, node.settings(), inputs, resources, faults);
      // A source looks into its file, which may take seconds, and has no way to notice a stop.
      forecast = inputs.all().isEmpty() ? workers.detached(planning) : planning.get();
      // A problem may lie outside the question, as a missing driver or a full disk does.
      if (forecast.problems().isEmpty()) {
        answers.put(question, forecast);
      }
    }
    return forecast;
  }

  /** How many rows a node without problems expects to give; 0 if it cannot tell. */
  long expectedRows(Definition definition, Record settings, NodeKey key, Resources resources) {
    try (ContextLoader _ = definition.enter()) {
      return rowEstimates.get(key, _ -> definition.operator().expectedRows(settings, resources));
    } catch (RuntimeException | LinkageError _) {
      return 0; // The run reports what is wrong with the source.
    }
  }

  /** Forgets every answer. */
  public void forget() {
    answers.invalidateAll();
  }

  private static <T> T atSetting(Bound.Mention file, Supplier<T> action) {
    try {
      return action.get();
    } catch (ProblemException problem) {
      throw new ProblemException(file.setting(), problem.getMessage());
    }
  }
}

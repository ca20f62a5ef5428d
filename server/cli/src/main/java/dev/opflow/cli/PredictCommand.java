package dev.opflow.cli;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.data.files.Ending;
import dev.opflow.data.files.FileScoring;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.outcome.Progress;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.engine.run.RunWorkers;
import dev.opflow.engine.run.ThreadBudget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code opflow predict}. */
@Command(
    name = "predict",
    description =
        "Score a file with a saved model. Every row and column is passed on, with the predictions added. The file may be larger than memory.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  opflow predict outputs/churn.opmodel new.csv -o scored.csv",
      "  opflow predict churn.opmodel 'exports/*.parquet' -o scored.parquet --json",
      "  opflow predict churn.opmodel new.xlsx -o scored.xlsx --set read.sheet=May"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PredictCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(index = "0", paramLabel = "MODEL", description = "An .opmodel file.")
  private String modelFile;

  @Parameters(
      index = "1",
      paramLabel = "INPUT",
      description = "CSV or other text, Excel, Parquet or JSON, or a pattern for like files.")
  private String input;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUTPUT",
      required = true,
      description =
          "A .csv, .tsv, .json, .jsonl, .parquet or .xlsx file. It is replaced only once the new one is complete.")
  private String output;

  @Option(
      names = "--set",
      paramLabel = "read.SETTING=VALUE",
      description =
          "A setting of read-file, or with write. one of write-file. The value is JSON, or else text.")
  private List<String> overrides = List.of();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Mixin private ThreadsOption threads;
  @Mixin private WorkspaceOption workspace;

  /** Until the rows are read, any failure is one of the call. */
  private boolean hasStarted;

  private volatile double done;

  @Override
  public Integer call() {
    // No cache, and no moving of tables to disk: keeping account of rows would keep them alive.
    try (Interruption interruption = new Interruption();
        Engine engine =
            new Engine(Installation.operators(), workspace.workspace(), Access.ANYWHERE, 1, 0);
        ThreadBudget budget = new ThreadBudget(threads.count())) {
      EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
      RunWorkers workers = new RunWorkers(budget);
      interruption.onSignal(workers::cancel);
      PredictReport report =
          CompletableFuture.supplyAsync(() -> attempt(engine, workers), budget).join();
      report.print(spec.commandLine(), json);
      return ExitStatus.of(report.status());
    }
  }

  private PredictReport attempt(Engine engine, Workers workers) {
    try (FlowResources resources = engine.resources(Path.of(""))) {
      return score(resources, workers);
    } catch (CancellationException _) {
      return PredictReport.failed(
          RunOutcome.Status.CANCELLED, new ProblemException("Stopped. Nothing was written."));
    } catch (Throwable failure) {
      return PredictReport.failed(
          hasStarted ? RunOutcome.Status.FAILED : RunOutcome.Status.INVALID,
          engine
              .faults()
              .explain(
                  "Scoring",
                  failure instanceof IOException io ? new UncheckedIOException(io) : failure));
    }
  }

  /** The editor names a model by its path in the workspace, which is seldom the current folder. */
  private void refuseWorkspacePath() {
    Path inWorkspace = workspace.workspace().root().resolve(modelFile);
    if (!Files.exists(Path.of(modelFile)) && Files.isRegularFile(inWorkspace)) {
      throw new ProblemException(
          "The file \"%s\" does not exist in this folder. Did you mean \"%s\"?"
              .formatted(modelFile, inWorkspace));
    }
  }

  private PredictReport score(FlowResources resources, Workers workers) throws IOException {
    FileSettings settings = FileSettings.of(overrides);
    var _ = Ending.of(output);
    var _ = resources.locate(new OutputFile(output));
    List<Path> files = resources.find(new InputFile(input));
    refuseWorkspacePath();
    Supplier<Model> model = () -> resources.models().load(new InputFile(modelFile));
    FileScoring scoring = new FileScoring(model, files, settings.read(), workers);
    hasStarted = true;
    AtomicReference<FileScoring.Scored> scored = new AtomicReference<>();
    try (ProgressBar _ =
        ProgressBar.onTerminal(
            spec.commandLine().getErr(), () -> new Progress(done, List.of(input), 0))) {
      resources.write(
          new OutputFile(output),
          temporary ->
              scored.set(
                  scoring.writeTo(
                      output, temporary, settings.write(), fraction -> done = fraction)));
    }
    return PredictReport.done(output, requireNonNull(scored.get()));
  }
}

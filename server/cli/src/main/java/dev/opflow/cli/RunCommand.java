package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.Engine;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.flow.InvalidFlowException;
import dev.opflow.engine.outcome.TextTable;
import dev.opflow.engine.run.RunOutcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code opflow run}. */
@Command(
    name = "run",
    description = "Run a saved flow. Only the nodes whose settings or inputs changed run again.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  opflow run flows/iris.flow.json",
      "  opflow run flows/iris.flow.json --set learn.hidden=[16] --json",
      "  opflow run flows/iris.flow.json --report iris.html",
      "  opflow run flows/iris.flow.json --spark spark://host:7077",
      "  opflow run iris.flow.json --server 'http://127.0.0.1:7420/?token=...'"
    })
final class RunCommand extends FlowCommand {
  private static final String ENGINE = "engine";
  private static final String SPARK = "spark";

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write one self-contained HTML page with the flow, its scores and its charts.")
  private @Nullable Path report;

  @Option(
      names = "--server",
      paramLabel = "URL",
      description =
          "Run on the server that printed this address. Without a token in it, OPFLOW_TOKEN is used.")
  private @Nullable String server;

  @Option(
      names = "--on-cluster",
      description = "With --server: run on the Spark cluster that the server was started with.")
  private boolean onCluster;

  @Mixin(name = ENGINE)
  private final EngineOptions engineOptions = new EngineOptions();

  @Mixin(name = SPARK)
  private final SparkOptions spark = new SparkOptions();

  @Override
  public Integer call() {
    checkReportName();
    Venue venue = server == null ? here() : on(server);
    try (Interruption interruption = new Interruption()) {
      interruption.onSignal(venue::cancel);
      try (venue) {
        return tell(watch(venue));
      } finally {
        venue.remarks().forEach(this::remark);
      }
    }
  }

  /** Otherwise a slip, such as arguments in the wrong order, would replace a flow or its data. */
  private void checkReportName() {
    if (report != null && !report.toString().matches("(?is).*\\.html?")) {
      throw new ParameterException(
          spec.commandLine(),
          "A report is an HTML page, so its name must end in .html, unlike \"%s\"."
              .formatted(report));
    }
  }

  private Venue here() {
    if (onCluster) {
      throw new ParameterException(
          spec.commandLine(), "--on-cluster needs --server. Without one, use --spark MASTER.");
    }
    Optional<ClusterLink> cluster = spark.link(workspace(), spec.commandLine());
    Engine engine = engineOptions.start(workspace(), Access.ANYWHERE);
    EngineOptions.nameRefusedPlugins(engine, spec.commandLine().getErr());
    return new LocalRun(this, engine, cluster);
  }

  private Venue on(String address) {
    refuseOptionsOf(ENGINE, "Give it to \"opflow serve\".");
    refuseOptionsOf(SPARK, "Give it to \"opflow serve\", and add --on-cluster here.");
    try {
      return new RemoteRun(
          this, ServerAddress.parse(address, System.getenv("OPFLOW_TOKEN")), onCluster);
    } catch (ProblemException wrong) {
      throw new ParameterException(spec.commandLine(), wrong.getMessage());
    }
  }

  private void refuseOptionsOf(String mixin, String remedy) {
    for (OptionSpec option : requireNonNull(spec.mixins().get(mixin)).options()) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new ParameterException(
            spec.commandLine(),
            "%s has no effect with --server. %s".formatted(option.longestName(), remedy));
      }
    }
  }

  private Venue.Ending watch(Venue venue) {
    try (ProgressBar _ = ProgressBar.onTerminal(spec.commandLine().getErr(), venue::progress)) {
      return venue.run();
    } catch (InvalidFlowException invalid) {
      return Venue.Ending.withoutRun(this, RunOutcome.invalid(invalid.problems()));
    }
  }

  private int tell(Venue.Ending ending) {
    print(ending.output());
    boolean reported = report == null || write(report, ending);
    return reported ? ending.exitStatus() : Math.max(ending.exitStatus(), ExitStatus.FAILED);
  }

  private boolean write(Path file, Venue.Ending ending) {
    try (FlowResources resources = new FlowResources(workspace(), Access.ANYWHERE, Path.of(""))) {
      byte[] page = ending.page().get().getBytes(UTF_8);
      resources.write(new OutputFile(file.toString()), temporary -> Files.write(temporary, page));
      return true;
    } catch (ProblemException problem) {
      remark("There is no report. " + problem.getMessage());
      return false;
    }
  }

  private void remark(String message) {
    spec.commandLine().getErr().println(TextTable.printable(message));
  }
}

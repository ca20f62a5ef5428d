package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.run.RunOutcome;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. Results go to standard output; progress and complaints to standard error. */
@Command(
    name = "opflow",
    description =
        "Machine learning on tables, as flows of operators. Without a command, starts the editor.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    exitCodeOnInvalidInput = ExitStatus.INVALID,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  opflow", "  opflow run ~/opflow/iris.flow.json", "  opflow run --help"})
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ServeCommand.class,
          RunCommand.class,
          CheckCommand.class,
          ExportCommand.class,
          PredictCommand.class,
          OperatorsCommand.class,
          NewPluginCommand.class,
          CompletionCommand.class);

  private Main() {}

  /** Runs a command, and exits with its status. */
  public static void main(String[] arguments) {
    loadMeanwhile();
    System.exit(
        execute(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  /** Loading the operators and Jackson takes as long as reading the arguments. */
  static void loadMeanwhile() {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              var _ = Json.write(Json.valueOrText("{}"));
              var _ = Installation.operators();
            });
  }

  static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    String[] call = withDefaultCommand(arguments);
    CommandLine commandLine = new CommandLine(new Main());
    commandsFor(call[0]).forEach(commandLine::addSubcommand);
    int status =
        commandLine
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((mistake, _) -> explain(mistake))
            .execute(call);
    out.flush();
    return status;
  }

  /** Only help, suggestions and completion need them all, and the others take 25 ms to read. */
  private static List<Class<?>> commandsFor(String name) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type.getAnnotation(Command.class).name().equals(name))
            .toList();
    return named.isEmpty() || named.contains(CompletionCommand.class) ? COMMANDS : named;
  }

  private static String[] withDefaultCommand(String[] arguments) {
    boolean commandless =
        arguments.length == 0
            || (arguments[0].startsWith("-")
                && !List.of("-h", "--help", "-V", "--version").contains(arguments[0]));
    return commandless
        ? Stream.concat(Stream.of("serve"), Stream.of(arguments)).toArray(String[]::new)
        : arguments;
  }

  private static int explain(CommandLine.ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    command.getErr().println(mistake.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
    command.getErr().printf("See \"%s --help\".%n", command.getCommandSpec().qualifiedName());
    if (command.getParseResult().originalArgs().contains("--json")) {
      reportOf(command.getCommand(), String.valueOf(mistake.getMessage()))
          .ifPresent(report -> command.getOut().print(Json.pretty(report)));
    }
    return ExitStatus.INVALID;
  }

  /** A wrong call, in the form of the command's other results. */
  private static Optional<Object> reportOf(Object command, String mistake) {
    return switch (command) {
      case FlowCommand _ ->
          Optional.of(RunReport.of(RunOutcome.invalid(List.of(Problem.ofFlow(mistake)))));
      case PredictCommand _ ->
          Optional.of(
              PredictReport.failed(RunOutcome.Status.INVALID, new ProblemException(mistake)));
      default -> Optional.empty();
    };
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Opflow " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}

package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.outcome.RunReport;
import dev.opflow.engine.run.RunOutcome;
import java.io.PrintWriter;
import java.util.List;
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
    footer = {"  opflow", "  opflow run ~/opflow/iris.flow.json", "  opflow run --help"},
    subcommands = {
      ServeCommand.class,
      RunCommand.class,
      CheckCommand.class,
      ExportCommand.class,
      PredictCommand.class,
      OperatorsCommand.class,
      NewPluginCommand.class,
      CompletionCommand.class
    })
public final class Main {
  private Main() {}

  /** Runs a command, and exits with its status. */
  public static void main(String[] arguments) {
    // Setting up Jackson takes as long as reading the arguments, so both happen at once.
    Thread.ofPlatform().daemon().start(() -> Json.write(Json.valueOrText("{}")));
    System.exit(
        execute(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  static int execute(PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine commandLine =
        new CommandLine(new Main()).setOut(out).setErr(err).setExpandAtFiles(false);
    commandLine.setParameterExceptionHandler((mistake, _) -> explain(mistake));
    int status = commandLine.execute(withDefaultCommand(arguments));
    out.flush();
    return status;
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
    if (command.getCommand() instanceof FlowCommand
        && command.getParseResult().originalArgs().contains("--json")) {
      command
          .getOut()
          .print(
              Json.pretty(
                  RunReport.of(
                      RunOutcome.invalid(
                          List.of(Problem.ofFlow(String.valueOf(mistake.getMessage())))))));
    }
    return ExitStatus.INVALID;
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Opflow " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}

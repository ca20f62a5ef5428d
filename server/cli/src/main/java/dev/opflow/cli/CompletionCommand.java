package dev.opflow.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code opflow completion}. */
@Command(
    name = "completion",
    description = "Print a script with which Bash and Zsh complete commands and options.",
    footerHeading = "%nExample, for ~/.bashrc or ~/.zshrc:%n",
    footer = "  source <(opflow completion)")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompletionCommand implements Runnable {
  @Spec CommandSpec spec;

  @Mixin final WorkspaceOption workspaceOption = new WorkspaceOption();

  @Override
  public void run() {
    CommandSpec opflow = spec.root();
    spec.commandLine().getOut().print(AutoComplete.bash(opflow.name(), opflow.commandLine()));
  }
}

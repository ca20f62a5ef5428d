package dev.opflow.cli;

import dev.opflow.engine.files.AtomicFile;
import dev.opflow.engine.files.Workspace;
import java.awt.Desktop;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.apache.commons.text.StringEscapeUtils;

/** Opens the editor in the user's browser. */
final class Browser {
  private Browser() {}

  /** Opens the address, if somebody started Opflow from a terminal on a desktop. */
  @SuppressWarnings("SystemConsoleNull") // Since JDK 25, there is again none without a terminal.
  static void open(URI address, Workspace workspace) throws IOException {
    System.setProperty("apple.awt.UIElement", "true"); // No icon of Java's in the Mac's dock.
    if (System.console() != null
        && Desktop.isDesktopSupported()
        && Desktop.getDesktop().isSupported(Desktop.Action.OPEN)) {
      Desktop.getDesktop().open(pageLeadingTo(address, workspace).toFile());
    }
  }

  /**
   * A page that only its owner can read. The address holds the token, and other users of the
   * machine could read that in the browser's command line.
   */
  static Path pageLeadingTo(URI address, Workspace workspace) throws IOException {
    Path page = workspace.internal().resolve("editor.html");
    AtomicFile.writeSecret(
        page,
        """
        <!doctype html>
        <meta http-equiv="refresh" content="0; url=%1$s">
        <a href="%1$s">Open Opflow</a>
        """
            .formatted(StringEscapeUtils.escapeHtml4(address.toString())));
    return page;
  }
}

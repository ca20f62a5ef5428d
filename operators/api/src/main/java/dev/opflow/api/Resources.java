package dev.opflow.api;

import dev.opflow.api.model.ModelStore;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * An operator's way to the world outside the flow. On a server it is confined to the workspace.
 * Whatever is refused or absent throws a {@link ProblemException} that says why.
 */
public interface Resources {
  /** The files that a path or a glob names, of which there is at least one, sorted by name. */
  List<Path> find(InputFile file);

  /** Writes a file atomically, and creates missing folders. A failure leaves the old file whole. */
  void write(OutputFile file, Writer writer);

  /** The place of a file that its own library updates in place, such as a database. */
  Path locateForUpdate(OutputFile file);

  /** Model files, which are confined as other files are. */
  ModelStore models();

  /** A folder for temporary files, which is removed when the plan or the run ends. */
  Path scratchFolder();

  /** The value of an environment variable. Keep it out of results, notices and errors. */
  String secret(String variable);

  /** The jars that the user has put in the workspace's plugins folder. */
  List<Path> pluginJars();

  /** Whether the flow runs on a server, where no library may be left to open files by itself. */
  boolean isConfined();

  /** Produces a file's content. */
  interface Writer {
    /** Writes to a temporary file, which does not exist yet. */
    void writeTo(Path temporary) throws IOException;
  }
}

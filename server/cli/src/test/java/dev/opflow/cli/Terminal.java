package dev.opflow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Calls the command as a user at a terminal would, in a workspace of the test's own. */
abstract class Terminal {
  static final Path PROJECT = Path.of("../..");

  @TempDir Path folder;

  /** What a call printed, and how it ended. */
  record Answer(int status, String out, String err) {
    JsonNode json() {
      return Json.MAPPER.readTree(out);
    }
  }

  Answer opflow(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words =
        Stream.concat(Stream.of(arguments), Stream.of("--workspace", folder))
            .map(Object::toString)
            .toArray(String[]::new);
    int status = Main.execute(new PrintWriter(out), new PrintWriter(err), words);
    return new Answer(status, out.toString(), err.toString());
  }

  Path file(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content, UTF_8);
  }
}

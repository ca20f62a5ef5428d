import dev.opflow.api.model.Model;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Loads the model file that each line of standard input names, saves it anew, and gives both times.
 */
final class ModelTimer {
  private ModelTimer() {}

  static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]).toAbsolutePath();
    Path copy = folder.resolve("copy.opmodel");
    try (Engine engine =
        new Engine(Catalog.installed(), new Workspace(folder), Access.ANYWHERE, 1, 0)) {
      for (String line = IO.readln(); line != null; line = IO.readln()) {
        Path file = folder.resolve(Json.MAPPER.readTree(line).required("file").asString());
        Files.deleteIfExists(copy);
        long start = System.nanoTime();
        Model model = engine.modelFiles().read(file);
        long loaded = System.nanoTime();
        var _ = model.fingerprint(); // In a flow, the learner has hashed the weights by now.
        long hashed = System.nanoTime();
        engine.modelFiles().write(copy, model);
        long saved = System.nanoTime();
        IO.println(
            Json.tree(Map.of("load", (loaded - start) / 1e9, "save", (saved - hashed) / 1e9)));
      }
    }
  }
}

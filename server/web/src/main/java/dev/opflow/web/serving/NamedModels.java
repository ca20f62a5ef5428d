package dev.opflow.web.serving;

import dev.opflow.api.model.ModelStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of model files, each of which goes by its name without the ending. */
record NamedModels(Path folder) {
  Path fileOf(String name) {
    return folder.resolve(name + ModelStore.ENDING);
  }

  /** Hidden files are passed over, and so are names that would be read as a pattern. */
  Set<String> names() throws IOException {
    if (!Files.isDirectory(folder)) {
      return Set.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> String.valueOf(file.getFileName()))
          .filter(file -> file.endsWith(ModelStore.ENDING) && file.matches("[^.*?][^*?]*"))
          .map(file -> file.substring(0, file.length() - ModelStore.ENDING.length()))
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }
}

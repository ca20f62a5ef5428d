package dev.opflow.engine;

import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.flow.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tiny flows that save some of themselves as components. */
abstract class ComponentFlows extends TinyFlows {
  /** Saves {@code NAME.flow.json}. */
  void component(String name, String parameters, String... nodes) {
    save(name, with(file(nodes), "parameters", parameters));
  }

  void save(String name, FlowFile content) {
    try {
      Path path = folder.resolve(name + FlowFile.SUFFIX);
      Files.createDirectories(path.getParent());
      Files.write(path, content.bytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Centres x and learns, with the learner's offset as the setting {@code more}. */
  void learnerComponent() {
    component(
        "learner",
        "{more: {type: 'setting', label: 'More'}}",
        "in table-input",
        "c centre in",
        "m mean c {offset: {$parameter: 'more'}}",
        "rows table-output m",
        "made model-output model=m");
  }

  List<String> problems(String... nodes) {
    return plan(nodes).problems().stream().map(Problem::toString).toList();
  }
}

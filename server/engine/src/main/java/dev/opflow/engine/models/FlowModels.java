package dev.opflow.engine.models;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.ModelStore;
import dev.opflow.api.settings.InputFile;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.engine.files.FlowResources;
import java.nio.file.Path;
import java.util.List;

/** The model files that a flow may reach. */
public record FlowModels(ModelFiles files, FlowResources resources) implements ModelStore {
  @Override
  public Model load(InputFile file) {
    List<Path> found = resources.find(file);
    if (found.size() > 1) {
      throw new ProblemException(
          "\"%s\" matches %d files. Name one model file.".formatted(file.path(), found.size()));
    }
    return files.read(found.getFirst());
  }

  @Override
  public Saved save(OutputFile file, Model model) {
    return files.write(resources.locate(file), model);
  }
}

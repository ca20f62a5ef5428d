package dev.opflow.ship;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.model.Model;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.InputFile;
import java.util.List;

/** Reads a model file. */
@Describe(
    id = "load-model",
    title = "Load model",
    category = Category.READ,
    icon = "package-import",
    help = "Opens a saved model, to predict with it or to study it.")
public final class LoadModel implements Operator<LoadModel.Settings> {
  /** The file is all that is needed. */
  public record Settings(@Help("A file that Save model wrote") InputFile path) {}

  @Override
  public List<Port> inputs() {
    return List.of();
  }

  @Override
  public List<Port> outputs() {
    return List.of(Port.MODEL);
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Model model = load(settings, planning.resources());
    planning.output(Port.MODEL, model.signature());
    ModelCard.show(model, planning);
  }

  @Override
  public void run(Settings settings, Context context) {
    context.workers().checkCancelled();
    Model model = load(settings, context.resources());
    context.output(Port.MODEL, model);
    context.report(ModelCard.report(model));
    ModelCard.show(model, context);
  }

  private static Model load(Settings settings, Resources resources) {
    try {
      return resources.models().load(settings.path());
    } catch (ProblemException problem) {
      throw new ProblemException("path", problem.getMessage());
    }
  }
}

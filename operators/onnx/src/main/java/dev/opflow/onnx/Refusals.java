package dev.opflow.onnx;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Describe;
import dev.opflow.api.Learner;
import dev.opflow.api.Operator;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Task;
import dev.opflow.api.onnx.NotInOnnxException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.view.Wording;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Tells the user which operator stands between a model and ONNX. */
final class Refusals {
  private Refusals() {}

  static ProblemException ofStep(Derivation made, NotInOnnxException refusal) {
    List<String> read = made.inputs().stream().map(Column::name).toList();
    String operator =
        makersOf(made.step().getClass()).findFirst().map(Refusals::name).orElse("A step");
    return new ProblemException(
        "path",
        "%s%s is part of this model, and ONNX cannot %s. Save the model as .opmodel, or do without that step."
            .formatted(
                operator, read.isEmpty() ? "" : " on " + Wording.some(read), refusal.getMessage()));
  }

  static ProblemException ofLearner(Class<?> predictor, Task task) {
    String operator =
        makersOf(predictor)
            .filter(maker -> !(maker.get() instanceof Learner<?> learner) || learner.task() == task)
            .findFirst()
            .map(Refusals::name)
            .orElse("this learner");
    return new ProblemException(
        "path",
        "A model of %s cannot be written as ONNX. Save it as .opmodel, or use an MLP, a linear model or trees."
            .formatted(operator));
  }

  /** The operators that store records of a class. They were loaded along with it. */
  private static Stream<ServiceLoader.Provider<?>> makersOf(Class<?> stored) {
    return ServiceLoader.load(Operator.class, stored.getClassLoader()).stream()
        .<ServiceLoader.Provider<?>>map(provider -> provider)
        .filter(
            provider ->
                provider.type().equals(stored.getNestHost())
                    || List.of(description(provider).stores()).contains(stored));
  }

  private static String name(ServiceLoader.Provider<?> operator) {
    return "%s (%s)".formatted(description(operator).title(), description(operator).id());
  }

  private static Describe description(ServiceLoader.Provider<?> operator) {
    return requireNonNull(operator.type().getAnnotation(Describe.class));
  }
}

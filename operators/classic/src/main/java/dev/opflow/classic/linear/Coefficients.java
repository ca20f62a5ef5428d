package dev.opflow.classic.linear;

import dev.opflow.api.Feedback;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Findings;
import dev.opflow.classic.inputs.BarCharts;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Units;
import dev.opflow.learning.encoding.ColumnEncoding;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Standardised;
import dev.opflow.learning.encoding.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows a linear model as a formula in the units of the user's columns. */
final class Coefficients {
  private static final double MICROSECONDS_A_DAY = 86_400e6;

  private Coefficients() {}

  /** A formula for the label or, with classes, for the logit of each that has one. */
  record Report(List<Formula> formulas) {}

  /** predicts = intercept + Σ coefficient × input. */
  record Formula(String predicts, double intercept, Map<String, Double> coefficients) {}

  static Report show(LinearModel model, Sample sample, Feedback feedback) {
    List<String> inputs = model.encoding().inputNames();
    Units units = new Units(sample.signature().features());
    List<Formula> formulas = new ArrayList<>();
    double[] effects = new double[inputs.size()];
    for (int score = 0; score < sample.scoreCount(); score++) {
      double factor = factor(sample);
      double[] weights =
          Arrays.stream(model.scores().weights()[score]).map(weight -> weight * factor).toArray();
      double intercept = model.scores().intercepts()[score] * factor;
      formulas.add(formula(predicted(sample, score), intercept, weights, model.encoding(), units));
      boolean isAlone = sample.scoreCount() == 1;
      Arrays.setAll(
          effects,
          input -> isAlone ? weights[input] : Math.max(effects[input], Math.abs(weights[input])));
    }
    grid(formulas).show(feedback);
    feedback.show(
        BarCharts.ofLargest(
            "Strongest effects", "Effect of one deviation, or of the category", inputs, effects));
    return new Report(formulas);
  }

  /** Turns a score into the label's units or, with two classes, towards the positive one. */
  private static double factor(Sample sample) {
    if (sample.target() instanceof Target.OfNumbers numbers) {
      return numbers.deviation();
    }
    return sample.scoreCount() == 1 && positiveClass(sample) == 0 ? -1 : 1;
  }

  private static int positiveClass(Sample sample) {
    return sample
            .signature()
            .label()
            .className()
            .equals(Optional.of(sample.classes().names().getFirst()))
        ? 0
        : 1;
  }

  private static String predicted(Sample sample, int score) {
    String label = sample.signature().label().name();
    if (sample.target() instanceof Target.OfNumbers numbers) {
      return switch (numbers.transform()) {
        case NONE -> label;
        case LOG -> "ln(%s)".formatted(label);
        case LOG1P -> "ln(1 + %s)".formatted(label);
      };
    }
    int index = sample.scoreCount() == 1 ? positiveClass(sample) : score;
    return label + " = " + sample.classes().names().get(index);
  }

  private static Formula formula(
      String predicts, double scaledIntercept, double[] weights, Encoding encoding, Units units) {
    Map<String, Double> coefficients = new LinkedHashMap<>();
    double intercept = scaledIntercept;
    int input = 0;
    for (ColumnEncoding column : encoding.columns()) {
      int first = input;
      for (String name : column.inputNames()) {
        double coefficient = weights[input];
        if (input++ == first && column instanceof Standardised scaling) {
          coefficient *= scaling.factor();
          intercept -= coefficient * scaling.centre();
          coefficient *= units.typeOf(name) == ColumnType.TIMESTAMP ? MICROSECONDS_A_DAY : 1;
        }
        coefficients.put(
            Schema.freshName(name, coefficients::containsKey), coefficient + 0.0); // No -0.
      }
    }
    return new Formula(predicts, intercept, coefficients);
  }

  private static Findings grid(List<Formula> formulas) {
    Findings grid =
        new Findings(
            "Coefficients",
            Stream.concat(Stream.of("Input"), formulas.stream().map(Formula::predicts))
                .toArray(String[]::new));
    grid.add(row("(intercept)", formulas.stream().map(Formula::intercept)));
    for (String input : formulas.getFirst().coefficients().keySet()) {
      grid.add(row(input, formulas.stream().map(formula -> formula.coefficients().get(input))));
    }
    return grid;
  }

  private static Object[] row(String name, Stream<Double> figures) {
    return Stream.concat(Stream.of(name), figures).toArray();
  }
}

package dev.opflow.ship;

import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonModel;
import dev.opflow.api.python.PythonNode;
import dev.opflow.evaluate.PartScores;
import dev.opflow.evaluate.PythonScores;
import dev.opflow.ship.drift.Drift;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The gate and the refit in Python. A script cannot read or write Opflow's model files. */
public final class ShipInPython implements PythonExports {
  @Override
  public void addTo(Registry registry) {
    registry.operator(Gate.class, ShipInPython::gate);
    registry.operator(Refit.class, (_, node) -> refit(node));
    registry.operator(Drift.class, ShipInPython::drift);
  }

  private static void refit(PythonNode node) {
    PythonModel learned = node.model();
    if (learned.isFinal()) {
      node.differs(
          "The settings or the threshold stay as they were chosen, and are not chosen again on all rows.");
    }
    if (learned.pipeline().hasFittedStepsBefore()) {
      node.differs("The steps before the pipeline stay as they were fitted on the training rows.");
    }
    PythonModel model = learned.withVariable(node.variable("model"));
    node.code("rows = %s.dropna(subset=%s)", learned.pipeline().rows(), learned.label());
    node.code("%s = clone(%s)", model.variable(), learned.variable());
    node.code("%s", model.fit(Code.of("rows")));
    node.output(model);
  }

  /**
   * A script that went on past a drift that should fail the run would write what Opflow does not.
   */
  private static void drift(Drift.Settings settings, PythonNode node) {
    if (settings.fail()) {
      throw new NotInPythonException("The script cannot measure drift, and so cannot fail on it.");
    }
    node.differs("Drift is not measured. The rows pass through.");
    node.passOn();
  }

  /** The last part is the test, or else the validation. An undefined score passes no comparison. */
  private static void gate(Gate.Settings settings, PythonNode node) {
    String metric = PartScores.metric(settings.metric(), node.schema()).orElseThrow().key();
    Code score = node.variable("");
    Code byPart = Code.of("%s.loc[%s]", PythonScores.byPart(node.table(), node.schema()), metric);
    node.code(
        "%s = %s",
        score,
        settings
            .part()
            .map(part -> Code.of("%s[%s]", byPart, part.name().toLowerCase(Locale.ROOT)))
            .orElse(Code.of("%s.iloc[-1]", byPart)));
    List<Object> chain = new ArrayList<>();
    settings.atLeast().ifPresent(chain::add);
    chain.add(score);
    settings.atMost().ifPresent(chain::add);
    node.code("if not %s:", Code.join(" <= ", chain));
    node.code(
        "    raise SystemExit(%s + str(%s))", "The gate fails: %s is ".formatted(metric), score);
  }
}

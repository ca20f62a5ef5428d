package dev.opflow.ship;

import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.evaluate.PartScores;
import dev.opflow.evaluate.PythonScores;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The gate in Python. A script cannot read or write Opflow's model files. */
public final class ShipInPython implements PythonExports {
  @Override
  public void addTo(Registry registry) {
    registry.operator(Gate.class, ShipInPython::gate);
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

package dev.opflow.prepare.python;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.prepare.balance.Balance;
import dev.opflow.prepare.features.SelectFeatures;
import dev.opflow.prepare.gaps.Impute;
import dev.opflow.prepare.gaps.PythonImpute;
import dev.opflow.prepare.generate.GenerateData;
import dev.opflow.prepare.generate.PythonGenerator;
import dev.opflow.prepare.roles.SetRoles;
import dev.opflow.prepare.split.Split;
import java.util.Locale;

/** The split, the roles and the fitted steps in Python. */
public final class PrepareInPython implements PythonExports {
  @Override
  public void addTo(Registry registry) {
    registry.library("opflow_prepare.py");
    registry.library("opflow_steps.py");
    registry.operator(GenerateData.class, PythonGenerator::write);
    registry.operator(Split.class, PythonSplit::write);
    registry.operator(SetRoles.class, PrepareInPython::roles);
    registry.operator(Balance.class, PrepareInPython::balance);
    registry.operator(Impute.class, PythonImpute::write);
    registry.operator(SelectFeatures.class, PythonSelection::write);
    PythonNumbers.addTo(registry);
    PythonCategories.addTo(registry);
  }

  private static void roles(SetRoles.Settings settings, PythonNode node) {
    node.comment("The label is \"%s\".".formatted(settings.label()));
    node.passOn();
  }

  private static void balance(Balance.Settings settings, PythonNode node) {
    node.differs(
        settings.method() == Balance.Method.SMOTE
            ? "The script invents other rows, among the encoded inputs, so categories are blended too."
            : "NumPy draws other rows than Opflow does.");
    node.wrapLearner(
        estimator ->
            Call.of("Balanced")
                .with("estimator", estimator)
                .with("method", settings.method().name().toLowerCase(Locale.ROOT))
                .with("ratio", settings.ratio(), 1.0)
                .with("neighbours", settings.neighbours(), 5)
                .seeded());
  }
}

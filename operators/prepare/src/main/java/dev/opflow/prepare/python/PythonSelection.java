package dev.opflow.prepare.python;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Chosen;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Role;
import dev.opflow.prepare.features.SelectFeatures;
import java.util.List;

/** Chooses features anew from the script's own training rows. */
final class PythonSelection {
  private PythonSelection() {}

  static void write(SelectFeatures.Settings settings, PythonNode node) {
    boolean judgesText = settings.method() == SelectFeatures.Method.MUTUAL_INFORMATION;
    List<Column> columns =
        node.schema()
            .chosenOrFeatures(settings.columns(), type -> judgesText || type != ColumnType.TEXT);
    Chosen chosen = Chosen.of(columns, node);
    boolean hasClasses =
        settings.labelIsClass()
            || node.schema().find(Role.LABEL).filter(label -> label.type().isNumeric()).isEmpty();
    if (columns.isEmpty()) {
      node.passOn();
      return;
    }
    switch (settings.method()) {
      case VARIANCE ->
          node.fitted(
              chosen.apply(Call.of("DropConstant").with("min_variance", settings.minVariance())));
      case CORRELATION ->
          node.fitted(
              chosen.apply(Call.of("DropCorrelated").with("most", settings.maxCorrelation())));
      case F_TEST ->
          node.fittedToLabel(
              chosen.apply(best(hasClasses ? "f_classif" : "f_regression", settings)));
      case MUTUAL_INFORMATION -> {
        node.differs(
            "scikit-learn estimates mutual information in another way, and may keep other columns.");
        node.fittedToLabel(
            chosen.apply(
                best(hasClasses ? "mutual_info_classif" : "mutual_info_regression", settings)
                    .seeded()));
      }
    }
  }

  private static Call best(String score, SelectFeatures.Settings settings) {
    return Call.of("KeepBest").with("measure", Code.of(score)).with("keep", settings.keep());
  }
}

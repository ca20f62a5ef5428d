package dev.opflow.prepare.python;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Chosen;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Role;
import dev.opflow.prepare.categories.Encode;
import dev.opflow.prepare.categories.EncodeTarget;
import java.util.List;

/** The steps that turn categories into numbers. */
final class PythonCategories {
  private PythonCategories() {}

  static void addTo(PythonExports.Registry registry) {
    registry.operator(Encode.class, PythonCategories::encode);
    registry.operator(EncodeTarget.class, PythonCategories::encodeTarget);
  }

  private static void encode(Encode.Settings settings, PythonNode node) {
    Chosen chosen = Chosen.replaced(node);
    if (chosen.columns().isEmpty()) {
      node.passOn();
      return;
    }
    node.fitted(
        chosen.apply(
            switch (settings.method()) {
              case ONE_HOT -> oneHot(settings, chosen, node);
              case ORDINAL -> Call.of("Ordinal").with("order", settings.order(), List.of());
              case COUNT -> Call.of("Counts");
            }));
  }

  private static Call oneHot(Encode.Settings settings, Chosen chosen, PythonNode node) {
    boolean pools =
        node.rows()
            .map(
                rows ->
                    chosen.columns().stream()
                        .anyMatch(
                            column ->
                                rows.counts(column.reference()).size() > settings.maxCategories()))
            .orElse(true);
    return pools
        ? Call.of("OneHotOfCommonest").with("most", settings.maxCategories())
        : Call.of("OneHotEncoder")
            .with("handle_unknown", "ignore")
            .with("sparse_output", false)
            .with("dtype", Code.of("int"))
            .with("feature_name_combiner", Code.of("category_name"));
  }

  private static void encodeTarget(EncodeTarget.Settings settings, PythonNode node) {
    Chosen chosen = Chosen.replaced(node);
    if (chosen.columns().isEmpty()) {
      node.passOn();
      return;
    }
    boolean isQuantity =
        node.schema().find(Role.LABEL).orElseThrow().type().isNumeric() && !settings.labelIsClass();
    node.differs(
        isQuantity
            ? "Training rows are dealt into other folds."
            : "Training rows are dealt into other folds, and of two classes the share of the second is taken.");
    Call folds = Call.of("KFold", settings.folds()).with("shuffle", true).seeded();
    node.fittedToLabel(
        chosen.apply(
            Call.of("TargetEncoder")
                .with("target_type", isQuantity ? "continuous" : "auto", "auto")
                .with("smooth", settings.smoothing())
                .with("cv", folds)));
  }
}

package dev.opflow.prepare.python;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Chosen;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Part;
import dev.opflow.prepare.numbers.Bin;
import dev.opflow.prepare.numbers.Clip;
import dev.opflow.prepare.numbers.LogTransform;
import dev.opflow.prepare.numbers.Polynomial;
import dev.opflow.prepare.numbers.QuantileTransform;
import dev.opflow.prepare.numbers.Scale;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The steps on numbers. */
final class PythonNumbers {
  private PythonNumbers() {}

  static void addTo(PythonExports.Registry registry) {
    registry.operator(
        Scale.class, (settings, node) -> fit(scaler(settings), settings.columns(), node));
    registry.operator(
        Clip.class, (settings, node) -> fit(clipper(settings), settings.columns(), node));
    registry.operator(
        LogTransform.class, (settings, node) -> fit(logarithm(settings), settings.columns(), node));
    registry.operator(
        QuantileTransform.class,
        (settings, node) -> fit(ranks(settings, node), settings.columns(), node));
    registry.operator(Bin.class, (settings, node) -> fit(bins(settings), settings.columns(), node));
    registry.operator(Polynomial.class, PythonNumbers::products);
  }

  private static void fit(Call transformer, List<ColumnName> stated, PythonNode node) {
    Chosen chosen = Chosen.numbers(stated, node);
    if (chosen.columns().isEmpty()) {
      node.passOn();
    } else {
      node.fitted(chosen.apply(transformer));
    }
  }

  private static Call scaler(Scale.Settings settings) {
    return Call.of(
        switch (settings.method()) {
          case STANDARD -> "StandardScaler";
          case MINMAX -> "MinMaxScaler";
          case ROBUST -> "RobustScaler";
        });
  }

  private static Call clipper(Clip.Settings settings) {
    Call clip = Call.of("Clip").with("method", settings.method().name().toLowerCase(Locale.ROOT));
    return settings.method() == Clip.Method.QUANTILE
        ? clip.with("lower", settings.lower()).with("upper", settings.upper())
        : clip.with("factor", settings.factor(), Optional.empty());
  }

  private static Call logarithm(LogTransform.Settings settings) {
    return Call.of("Logarithm")
        .with("signed", settings.method() == LogTransform.Method.SIGNED, false);
  }

  private static Call ranks(QuantileTransform.Settings settings, PythonNode node) {
    long rows = node.rows().map(table -> table.part(Part.TRAIN).rowCount()).orElse(Long.MAX_VALUE);
    return Call.of("QuantileTransformer")
        .with("n_quantiles", Math.clamp(rows, 2, settings.quantiles()))
        .with(
            "output_distribution",
            settings.distribution().name().toLowerCase(Locale.ROOT),
            "uniform")
        .with("subsample", Optional.empty());
  }

  private static Call bins(Bin.Settings settings) {
    Call bins = Call.of("Bins").with("method", settings.method().name().toLowerCase(Locale.ROOT));
    return (settings.method() == Bin.Method.EDGES
            ? bins.with("edges", settings.edges())
            : bins.with("bins", settings.bins()))
        .with("as_text", settings.output() == Bin.Output.RANGE, true);
  }

  private static void products(Polynomial.Settings settings, PythonNode node) {
    Chosen chosen = Chosen.numbers(settings.columns(), node);
    Call products =
        Call.of("Products")
            .with("degree", settings.degree())
            .with("powers", !settings.productsOnly(), true);
    if (node.isInPipeline()) {
      node.fitted(chosen.apply(products));
    } else {
      node.function(
          List.of(
              Code.of(
                  "table = replace_columns(table, %s, %s.transform(table[%s]))",
                  chosen.columns(), products, chosen.columns())));
    }
  }
}

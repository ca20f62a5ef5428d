package dev.opflow.ship;

import dev.opflow.api.Feedback;
import dev.opflow.api.model.Assessment;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Provenance;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Metrics;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows what a model needs, how well it did, and where it came from. */
public final class ModelCard {
  private ModelCard() {}

  static void show(Model model, Feedback feedback) {
    model.assessment().ifPresent(assessment -> showScores(model, assessment, feedback));
    Findings facts = new Findings("Model", "Predicts", "Classes", "Training rows");
    facts.add(
        model.signature().label().name(),
        Wording.some(model.classes().names()),
        model.assessment().map(assessment -> "" + assessment.trainingRows()).orElse(""));
    facts.show(feedback);
    Findings columns = new Findings("Columns that it needs", "Column", "Type");
    model.requiredColumns().forEach(column -> columns.add(column.name(), column.type()));
    columns.show(feedback);
    model.provenance().ifPresent(provenance -> showProvenance(provenance, feedback));
  }

  /** For scripts: the figures of each held-out part, by the part's name. */
  static Map<String, Object> report(Model model) {
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("refitted", model.isRefitted());
    model.assessment().stream()
        .flatMap(assessment -> assessment.scores().stream())
        .forEach(scores -> report.put(scores.part().toString(), scores.figures()));
    return report;
  }

  /** The figures of some groups of rows side by side. */
  public static Metrics table(String title, Model model, Map<String, Map<String, Double>> groups) {
    List<Metrics.Metric> rows = new ArrayList<>();
    for (Metric metric : Metric.allOf(model)) {
      double[] figures =
          groups.values().stream()
              .mapToDouble(group -> group.getOrDefault(metric.key(), Double.NaN))
              .toArray();
      rows.add(new Metrics.Metric(metric.title(), figures));
    }
    return new Metrics(title, List.copyOf(groups.keySet()), rows);
  }

  private static void showScores(Model model, Assessment assessment, Feedback feedback) {
    Map<String, Map<String, Double>> parts = new LinkedHashMap<>();
    assessment.scores().forEach(scores -> parts.put(scores.part().toString(), scores.figures()));
    if (!parts.isEmpty()) {
      String title = model.isRefitted() ? "Held-out scores before the refit" : "Held-out scores";
      feedback.show(table(title, model, parts));
    }
  }

  private static void showProvenance(Provenance provenance, Feedback feedback) {
    Findings origin = new Findings("Origin", "Flow", "Seed", "Saved (UTC)", "Release");
    origin.add(
        provenance.flow(),
        provenance.seed(),
        provenance.time().replace('T', ' ').replace("Z", ""),
        provenance.opflow());
    origin.show(feedback);
    Findings nodes =
        new Findings("How it was made", "Node", "Operator", "Data fingerprint", "Settings");
    for (Provenance.Maker node : provenance.nodes()) {
      nodes.add(
          node.id(),
          node.operator(),
          node.data().map(Provenance.Data::fingerprint).orElse(""),
          node.settings());
    }
    nodes.show(feedback);
  }
}

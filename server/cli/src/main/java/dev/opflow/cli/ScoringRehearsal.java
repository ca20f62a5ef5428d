package dev.opflow.cli;

import dev.opflow.engine.flow.FlowFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The part of the {@link Rehearsal} that saves the usual kinds of model, and scores a file. */
final class ScoringRehearsal {
  private static final Map<String, String> LEARNERS =
      Map.of(
          "mlp", "\"maxIterations\": 2",
          "boosting", "\"maxIterations\": 2",
          "forest", "\"trees\": 2",
          "logistic", "");

  private ScoringRehearsal() {}

  static void perform(Rehearsal rehearsal) throws IOException {
    Path flow = rehearsal.file("scoring" + FlowFile.SUFFIX);
    for (Map.Entry<String, String> learner : LEARNERS.entrySet()) {
      Files.writeString(flow, flowOf(learner.getKey(), learner.getValue()));
      rehearsal.opflow("run", flow);
      rehearsal.opflow(
          "predict",
          rehearsal.file("scoring.opmodel"),
          rehearsal.file("data/penguins.csv"),
          "--output",
          rehearsal.file("scored.csv"));
    }
  }

  private static String flowOf(String learner, String settings) {
    return """
      {"format": 1, "nodes": {
        "read": {"operator": "read-file", "settings": {"path": "data/penguins.csv"}},
        "ratio": {"operator": "formula", "inputs": {"table": "read"},
                  "settings": {"column": "ratio", "expression": "bill_length_mm / bill_depth_mm"}},
        "roles": {"operator": "set-roles", "inputs": {"table": "ratio"}, "settings": {"label": "species"}},
        "impute": {"operator": "impute", "inputs": {"table": "roles"}},
        "scale": {"operator": "scale", "inputs": {"table": "impute"}},
        "learn": {"operator": "%s-classifier", "inputs": {"table": "scale"}, "settings": {%s}},
        "save": {"operator": "save-model", "inputs": {"model": "learn"}, "settings": {"path": "scoring.opmodel"}}}}
      """
        .formatted(learner, settings);
  }
}

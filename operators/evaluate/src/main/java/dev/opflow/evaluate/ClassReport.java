package dev.opflow.evaluate;

import dev.opflow.api.view.Grid;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.List;

/** The scores of one class against the rest. */
record ClassReport(
    String label, long rows, double precision, double recall, double f1, double rocAuc) {

  static List<ClassReport> of(List<String> labels, ClassAnswers answers) {
    ClassCounts counts = answers.counts();
    List<ClassReport> reports = new ArrayList<>();
    for (int label = 0; label < labels.size(); label++) {
      // Of two classes, each is ranked as well as the other.
      boolean isOneOfTwo = labels.size() == 2 && answers.positive() != ClassCounts.NO_CLASS;
      Ranking ranking = answers.rankings().get(isOneOfTwo ? answers.positive() : label);
      reports.add(
          new ClassReport(
              labels.get(label),
              (long) counts.actual()[label],
              counts.precision(label),
              counts.recall(label),
              counts.f1(label),
              ranking == null ? Double.NaN : ranking.rocAuc()));
    }
    return reports;
  }

  static Grid view(String title, List<ClassReport> reports) {
    return new Grid(
        title,
        List.of("Class", "Rows", "Precision", "Recall", "F1"),
        reports.stream().map(ClassReport::cells).toList());
  }

  private List<String> cells() {
    return List.of(
        Wording.brief(label),
        Long.toString(rows),
        Figures.shown(precision),
        Figures.shown(recall),
        Figures.shown(f1));
  }
}

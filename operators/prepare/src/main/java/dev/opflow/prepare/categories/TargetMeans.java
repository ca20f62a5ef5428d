package dev.opflow.prepare.categories;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.view.Findings;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Vocabulary;
import java.util.List;

/**
 * What target encoding makes of one column.
 *
 * @param means for each of the step's outputs
 */
record TargetMeans(Categories categories, EncodeTarget.Means step, List<FoldMeans> means) {
  static TargetMeans of(
      Categories categories,
      Batch rows,
      Outcomes outcomes,
      Folds folds,
      double smoothing,
      Workers workers) {
    Vocabulary vocabulary = Vocabulary.of(categories.counts().keySet());
    int[] codes = vocabulary.encode(rows.values(categories.reference()));
    List<FoldMeans> means =
        workers.map(
            outcomes.indexes(),
            outcome ->
                FoldMeans.of(codes, vocabulary.size(), outcomes.values(outcome), folds, smoothing));
    EncodeTarget.Means step =
        new EncodeTarget.Means(
            categories.reference(),
            vocabulary,
            outcomes.columnNames(categories),
            means.stream().map(FoldMeans::ofCode).toArray(double[][]::new));
    return new TargetMeans(categories, step, means);
  }

  /** The cells of one of the step's outputs, with the training rows encoded out of fold. */
  Numbers cellsOf(String output) {
    return new Numbers(means.get(step.outputs().indexOf(output)).ofRow());
  }

  void describe(Outcomes outcomes, Findings findings) {
    Vocabulary vocabulary = step.vocabulary();
    for (int outcome : outcomes.indexes()) {
      double[] ofCode = step.means()[outcome];
      String subject = outcomes.title(outcome);
      findings.add(step.column(), "(new)", 0, subject, ofCode[vocabulary.other()]);
      if (categories.gaps() > 0) {
        findings.add(
            step.column(), "(missing)", categories.gaps(), subject, ofCode[vocabulary.missing()]);
      }
      findings.addEach(
          vocabulary.codes().keySet(),
          value ->
              List.of(
                  step.column(),
                  Wording.brief(value),
                  categories.count(value),
                  subject,
                  ofCode[vocabulary.codeOf(value)]));
    }
  }
}

package dev.opflow.evaluate;

import dev.opflow.api.Feedback;
import dev.opflow.api.table.Column;
import dev.opflow.api.view.Wording;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Tells of the edge cases among the predicted classes of some rows.
 *
 * @param classes the names behind the answers' indexes
 */
record ClassCaveats(Scope scope, ClassAnswers answers, List<String> classes, Feedback feedback) {
  private static final int FEW_POSITIVES = 10;
  private static final Set<Measure> OF_PROBABILITIES =
      Set.of(Measure.LOG_LOSS, Measure.ROC_AUC, Measure.AVERAGE_PRECISION);

  /**
   * Gives a notice for each case.
   *
   * @param known the classes that the model knows; none if the predictions come from elsewhere
   * @throws ProblemException if no prediction can match a label
   */
  void tell(Column label, List<String> known) {
    tellUnseen(label, known);
    tellUnpredicted();
    tellAbsent(known);
    tellFewPositives();
    tellUndefined();
  }

  private void tellUnseen(Column label, List<String> known) {
    List<String> found = classesWhere(this::occurs);
    List<String> given = classesWhere(this::isPredicted);
    if (!known.isEmpty()) {
      UnseenLabels.check(scope, label, found, known, feedback);
    } else if (found.size() > 1 && given.size() > 1 && Collections.disjoint(found, given)) {
      UnseenLabels.check(scope, label, found, given, feedback);
    }
  }

  private void tellUnpredicted() {
    List<String> unpredicted = classesWhere(label -> occurs(label) && !isPredicted(label));
    if (!unpredicted.isEmpty()) {
      feedback.notice(
          (unpredicted.size() == 1
                  ? "Among the %s, %s is never predicted, so its precision counts as 0."
                  : "Among the %s, %s are never predicted, so their precision counts as 0.")
              .formatted(scope.rows(), Wording.some(unpredicted)));
    }
  }

  private void tellAbsent(List<String> known) {
    List<String> absent =
        classesWhere(
            label -> !occurs(label) && (known.isEmpty() || known.contains(classes.get(label))));
    if (!absent.isEmpty()) {
      feedback.notice(
          "None of the %s is of the class %s. ROC AUC leaves such a class out, and so do the macro averages unless it is predicted, when its recall counts as 0."
              .formatted(scope.rows(), Wording.some(absent)));
    }
  }

  private void tellFewPositives() {
    int positive = answers.positive();
    if (scope != Scope.TEST
        || positive == ClassCounts.NO_CLASS
        || answers.rowCount() < Caveats.FEW_ROWS) {
      return;
    }
    long count = (long) answers.counts().actual()[positive];
    if (count > 0 && count < FEW_POSITIVES) {
      feedback.notice(
          "The class \"%s\" has only %s, so its precision and recall are largely luck. Cross-validate scores more of them."
              .formatted(classes.get(positive), Wording.count(count, "test row")));
    }
  }

  /** That a table lacks probabilities is said once, and not for each part. */
  private void tellUndefined() {
    for (Measure measure : answers.figures().keySet()) {
      boolean isSaid = answers.probabilities().isEmpty() && OF_PROBABILITIES.contains(measure);
      if (Double.isNaN(answers.figure(measure)) && !isSaid) {
        feedback.notice(
            "%s is undefined for the %s, since too few of the classes occur there."
                .formatted(measure.title(), scope.rows()));
      }
    }
  }

  private boolean occurs(int label) {
    return answers.counts().actual()[label] > 0;
  }

  private boolean isPredicted(int label) {
    return answers.counts().predicted()[label] > 0;
  }

  private List<String> classesWhere(IntPredicate test) {
    return IntStream.range(0, classes.size()).filter(test).mapToObj(classes::get).toList();
  }
}

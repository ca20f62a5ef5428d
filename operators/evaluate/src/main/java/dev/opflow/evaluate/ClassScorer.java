package dev.opflow.evaluate;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.View;
import dev.opflow.prepare.fitting.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Scores predicted classes.
 *
 * @param input the node's input, whose rows a cell of the confusion matrix selects
 * @param classes those that the model knows, and any others in the table
 * @param known those that the model knows; none if the predictions come from elsewhere
 * @param positive the class that is looked for, if there are two
 * @param probabilities the column of each class that the model knows, or else of none
 */
record ClassScorer(
    Schema input,
    ScoredColumns columns,
    Classes classes,
    List<String> known,
    Optional<String> positive,
    Map<String, ColumnName> probabilities,
    Fitting fitting)
    implements Scorer<ClassAnswers> {

  static ClassScorer of(Schema input, Table table, ScoredColumns columns, Fitting fitting) {
    List<String> known = columns.knownClasses(table.schema());
    Classes classes = allClasses(table, columns, known);
    List<String> expected = known.isEmpty() ? classes.names() : known;
    Optional<String> positive =
        expected.size() == 2
            ? Optional.of(positive(table, columns.actual(), expected))
            : Optional.empty();
    positive.ifPresent(
        name -> {
          if (!columns.actual().className().equals(Optional.of(name))) {
            fitting.notice(
                "Precision, recall and F1 are for the class \"%s\". Set roles can name the other one as positive."
                    .formatted(name));
          }
        });
    Map<String, ColumnName> probabilities = columns.probabilities(table.schema());
    if (!probabilities.keySet().containsAll(expected)) {
      fitting.notice(
          "%s are undefined, since the table lacks the model's probabilities."
              .formatted(
                  positive.isPresent()
                      ? "Log loss, ROC AUC and average precision"
                      : "Log loss and ROC AUC"));
      probabilities = Map.of();
    }
    return new ClassScorer(input, columns, classes, known, positive, probabilities, fitting);
  }

  private static Classes allClasses(Table table, ScoredColumns columns, List<String> known) {
    Set<String> names = new HashSet<>(known);
    Iterator<Census> counted = Census.of(table, columns.both(), Training.MAX_CLASSES).iterator();
    for (Column column : columns.both()) {
      Census census = counted.next();
      names.addAll(census.counts().keySet());
      long count = Math.max(names.size(), census.distinct());
      if (count > Training.MAX_CLASSES) {
        throw new ProblemException(
            "With the values of \"%s\" there are %d classes, and at most %d can be scored. To score numbers, give both columns a numeric type."
                .formatted(column.name(), count, Training.MAX_CLASSES));
      }
    }
    ColumnType one = columns.actual().type();
    ColumnType other = columns.predicted().type();
    ColumnType common = one.isNumeric() && other.isNumeric() ? ColumnType.NUMBER : ColumnType.TEXT;
    return Classes.sorted(one == other ? one : common, names);
  }

  static String positive(Table table, Column actual, List<String> two) {
    Table training = table.part(Part.TRAIN);
    return new Target(actual, Task.CLASSES)
        .positive(training.rowCount() > 0 ? training : table, two);
  }

  @Override
  public List<Measure> mainMeasures() {
    return positive.isPresent()
        ? List.of(Measure.ACCURACY, Measure.PRECISION, Measure.RECALL, Measure.ROC_AUC)
        : List.of(Measure.ACCURACY, Measure.F1_MACRO, Measure.LOG_LOSS, Measure.ROC_AUC);
  }

  @Override
  public List<Column> needed() {
    return Stream.concat(
            columns.both().stream(), probabilities.values().stream().map(input::column))
        .toList();
  }

  /** Ranking takes every row's probabilities, so on a cluster those come to the driver. */
  @Override
  public ClassAnswers read(Scope scope, Table rows) {
    Batch whole = rows.fetch(needed()).whole();
    int[] actual = classes.indexesOf(whole.values(columns.actual().name()));
    double[][] byClass =
        fitting
            .workers()
            .map(
                classes.names(),
                name ->
                    probabilities.containsKey(name)
                        ? whole.numbers(probabilities.get(name))
                        : new double[0])
            .toArray(double[][]::new);
    return ClassAnswers.of(
        actual,
        classes.indexesOf(whole.values(columns.predicted().name())),
        classes.count(),
        positive.map(classes.names()::indexOf).orElse(ClassCounts.NO_CLASS),
        probabilities.isEmpty()
            ? Optional.empty()
            : Optional.of(new Probabilities(actual, byClass)),
        fitting.workers());
  }

  @Override
  public void explain(Scope scope, ClassAnswers answers) {
    new ClassCaveats(scope, answers, classes.names(), fitting).tell(columns.actual(), known);
  }

  @Override
  public Map<Measure, Double> baseline(Table training, ClassAnswers scored) {
    Map<String, Long> counts = training.counts(columns.actual().reference());
    return scored.baseline(
        classes.names().stream()
            .mapToDouble(name -> counts.getOrDefault(name, 0L).doubleValue())
            .toArray());
  }

  @Override
  public Map<String, Object> details(ClassAnswers answers) {
    Map<String, Object> details = new LinkedHashMap<>();
    positive.ifPresent(name -> details.put("positive", name));
    details.put("confusion", Confusion.of(classes.names(), answers));
    details.put("classes", ClassReport.of(classes.names(), answers));
    return details;
  }

  @Override
  public View mainView(Scope scope, ClassAnswers answers) {
    return Confusion.view(scope, scope.subject(input), columns, classes.names(), answers);
  }

  @Override
  public List<View> closerViews(Scope scope, ClassAnswers answers) {
    List<View> views = new ArrayList<>();
    views.add(ClassReport.view(scope.title("Classes"), ClassReport.of(classes.names(), answers)));
    views.addAll(ProbabilityCharts.byClass(scope, columns, classes.names(), answers, fitting));
    return views;
  }

  @Override
  public List<View> overlays(Scope scope, List<String> names, List<ClassAnswers> answers) {
    return ProbabilityCharts.byModel(scope, names, answers);
  }
}

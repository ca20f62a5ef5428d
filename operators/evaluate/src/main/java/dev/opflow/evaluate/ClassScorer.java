package dev.opflow.evaluate;

import static java.util.function.Predicate.not;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.selection.Categories;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Matrix;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Target;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Scores predicted classes.
 *
 * @param input the node's input, whose rows a cell of the confusion matrix selects
 * @param classes those that the model knows, and any others in the table
 * @param positive the class that is looked for, if there are two
 * @param probabilities the column of each class that the model knows, or else of none
 */
record ClassScorer(
    Schema input,
    ScoredColumns columns,
    Classes classes,
    Optional<String> positive,
    Map<String, ColumnName> probabilities,
    Fitting fitting)
    implements Scorer {

  static ClassScorer of(Schema input, Table table, ScoredColumns columns, Fitting fitting) {
    List<String> known = columns.knownClasses(table.schema());
    Classes classes = allClasses(table, columns, known);
    List<String> expected = known.isEmpty() ? classes.names() : known;
    List<String> unknown =
        classes.names().stream().filter(not(Set.copyOf(expected)::contains)).toList();
    if (!unknown.isEmpty()) {
      fitting.notice(
          "The model never saw %s in training, so it gets every such row wrong."
              .formatted(Wording.some(unknown)));
    }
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
    return new ClassScorer(input, columns, classes, positive, probabilities, fitting);
  }

  private static Classes allClasses(Table table, ScoredColumns columns, List<String> known) {
    Set<String> names = new HashSet<>(known);
    for (Column column : List.of(columns.actual(), columns.predicted())) {
      names.addAll(table.counts(column.reference()).keySet());
      if (names.size() > Training.MAX_CLASSES) {
        throw new ProblemException(
            "With the values of \"%s\" there are %d classes, and at most %d can be scored. To score numbers, give both columns a numeric type."
                .formatted(column.name(), names.size(), Training.MAX_CLASSES));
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
  public Measure headline() {
    return Measure.ACCURACY;
  }

  @Override
  public Scores score(Scope scope, Table rows) {
    Confusion confusion = Confusion.of(rows, columns, classes);
    Map<Measure, Double> figures = new EnumMap<>(Measure.class);
    figures.put(Measure.ROWS, (double) confusion.rows());
    figures.put(Measure.ACCURACY, confusion.accuracy());
    figures.put(Measure.PRECISION_WEIGHTED, confusion.weighted(confusion::precision));
    figures.put(Measure.RECALL_WEIGHTED, confusion.weighted(confusion::recall));
    figures.put(Measure.F1_WEIGHTED, confusion.weighted(confusion::f1));
    figures.put(Measure.PRECISION_MACRO, confusion.macro(confusion::precision));
    figures.put(Measure.RECALL_MACRO, confusion.macro(confusion::recall));
    figures.put(Measure.F1_MACRO, confusion.macro(confusion::f1));
    figures.put(Measure.LOG_LOSS, Double.NaN);
    figures.put(Measure.ROC_AUC, Double.NaN);
    Map<String, Object> details = new LinkedHashMap<>();
    positive.ifPresent(
        name -> {
          int label = classes.names().indexOf(name);
          figures.put(
              Measure.PRECISION, confusion.rows() == 0 ? Double.NaN : confusion.precision(label));
          figures.put(Measure.RECALL, confusion.recall(label));
          figures.put(Measure.F1, confusion.f1(label));
          figures.put(Measure.AVERAGE_PRECISION, Double.NaN);
          details.put("positive", name);
        });
    details.put("confusion", confusion);
    if (confusion.rows() > 0) {
      if (!probabilities.isEmpty()) {
        figures.putAll(scoreProbabilities(rows, confusion));
      }
      explain(scope, confusion, figures);
    }
    return new Scores(figures, details, Optional.of(matrix(scope, confusion)));
  }

  private Matrix matrix(Scope scope, Confusion confusion) {
    return confusion
        .view(scope.title("Confusion matrix"))
        .about(
            scope.subject(input),
            Categories.of(columns.actual().name(), classes.names()),
            Categories.of(columns.predicted().name(), classes.names()));
  }

  /** With more than two classes, ROC AUC is the mean of each class against the rest. */
  private Map<Measure, Double> scoreProbabilities(Table rows, Confusion confusion) {
    Probabilities all = Probabilities.of(rows, columns.actual(), classes, probabilities);
    List<String> ranked =
        positive
            .map(List::of)
            .orElseGet(() -> confusion.labelsWhere(label -> confusion.actual(label) > 0));
    List<Ranking> rankings =
        fitting
            .workers()
            .map(
                ranked.stream().filter(probabilities::containsKey).toList(),
                name -> all.ranking(classes.names().indexOf(name)));
    Map<Measure, Double> figures = new EnumMap<>(Measure.class);
    figures.put(Measure.LOG_LOSS, all.logLoss());
    figures.put(
        Measure.ROC_AUC,
        rankings.stream().mapToDouble(Ranking::rocAuc).average().orElse(Double.NaN));
    if (positive.isPresent()) {
      figures.put(Measure.AVERAGE_PRECISION, rankings.getFirst().averagePrecision());
    }
    return figures;
  }

  private void explain(Scope scope, Confusion confusion, Map<Measure, Double> figures) {
    List<String> unpredicted =
        confusion.labelsWhere(
            label -> confusion.predicted(label) == 0 && confusion.actual(label) > 0);
    if (!unpredicted.isEmpty()) {
      fitting.notice(
          "Among the %s, %s is never predicted, so its precision counts as 0."
              .formatted(scope.rows(), Wording.some(unpredicted)));
    }
    List<String> absent = confusion.labelsWhere(label -> confusion.actual(label) == 0);
    if (!absent.isEmpty()) {
      fitting.notice(
          "None of the %s is of the class %s. ROC AUC leaves such a class out, and so do the macro averages unless it is predicted, when its recall counts as 0."
              .formatted(scope.rows(), Wording.some(absent)));
    }
    Set<Measure> ofProbabilities =
        Set.of(Measure.LOG_LOSS, Measure.ROC_AUC, Measure.AVERAGE_PRECISION);
    figures.forEach(
        (measure, value) -> {
          if (value.isNaN() && !(probabilities.isEmpty() && ofProbabilities.contains(measure))) {
            fitting.notice(
                "%s is undefined for the %s, since too few of the classes occur there."
                    .formatted(measure.title(), scope.rows()));
          }
        });
  }
}

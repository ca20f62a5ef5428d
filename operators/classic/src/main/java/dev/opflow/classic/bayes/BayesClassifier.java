package dev.opflow.classic.bayes;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Range;
import dev.opflow.api.view.Findings;
import dev.opflow.classic.inputs.BarCharts;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Units;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.encoding.Standardised;
import dev.opflow.learning.training.Aim;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Naive Bayes, with a bell curve for each number and a table of shares for each text. */
@Describe(
    id = "bayes-classifier",
    title = "Naive Bayes",
    category = Category.LEARN,
    icon = "percentage",
    help =
        "Predicts a class by weighing the evidence of each feature on its own. It is very quick, and needs few rows.",
    stores = BayesModel.class)
public final class BayesClassifier implements Learner<BayesClassifier.Settings> {
  /** How far the counts and the variances are kept from 0. */
  public record Settings(
      @Help("Each category counts as if every class had seen it this many more times")
          @Default("1")
          @Range(above = 0)
          double smoothing,
      @Help("The share of a number's variance that is added to that of each class")
          @Default("0.01")
          @Range(min = 1e-12)
          double varianceFloor,
      @Inline Aim.AtClasses aim) {}

  /** The figures for scripts. */
  record Report(Map<String, Double> priors) {}

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    Sample sample = Sample.of(training, settings.aim(), fitting);
    Cells cells = sample.fitCells();
    List<Evidence> evidence =
        fitting
            .workers()
            .map(
                IntStream.range(0, cells.columns().length).boxed().toList(),
                column ->
                    cells.encoding().columns().get(column) instanceof OneHot text
                        ? Evidence.Shares.fit(
                            sample, text, cells.columns()[column], settings.smoothing())
                        : Evidence.Bells.fit(
                            sample,
                            (Standardised) cells.encoding().columns().get(column),
                            cells.columns()[column],
                            settings.varianceFloor()));
    BayesModel model =
        new BayesModel(cells.encoding(), sample.means(sample.fitRows()), List.copyOf(evidence));
    show(model, sample, fitting);
    return model;
  }

  private static void show(BayesModel model, Sample sample, Fitting fitting) {
    List<String> classes = sample.classes().names();
    Units units = new Units(sample.signature().features());
    Findings grid =
        new Findings(
            "A typical row of each class",
            Stream.concat(Stream.of("Column"), classes.stream()).toArray(String[]::new));

    for (int column = 0; column < model.evidence().size(); column++) {
      Evidence evidence = model.evidence().get(column);
      grid.add(
          Stream.concat(
                  Stream.of(model.encoding().columns().get(column).column()),
                  IntStream.range(0, classes.size())
                      .mapToObj(index -> evidence.describe(index, units)))
              .toArray());
    }
    grid.show(fitting);
    fitting.show(BarCharts.ofFirst("Class sizes", "Share of the rows", classes, model.priors()));
    Map<String, Double> priors = new LinkedHashMap<>();
    classes.forEach(name -> priors.put(name, model.priors()[priors.size()]));
    fitting.report(new Report(priors));
  }
}

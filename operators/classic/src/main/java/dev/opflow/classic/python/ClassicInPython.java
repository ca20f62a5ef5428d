package dev.opflow.classic.python;

import dev.opflow.api.model.Task;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Chosen;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Lineage;
import dev.opflow.api.table.Role;
import dev.opflow.classic.bayes.BayesClassifier;
import dev.opflow.classic.linear.LinearRegressor;
import dev.opflow.classic.linear.LogisticClassifier;
import dev.opflow.classic.neighbours.Neighbours;
import dev.opflow.classic.neighbours.NeighboursClassifier;
import dev.opflow.classic.neighbours.NeighboursRegressor;
import dev.opflow.classic.trees.PythonTrees;
import dev.opflow.classic.unsupervised.KMeans;
import dev.opflow.classic.unsupervised.Pca;
import dev.opflow.learning.python.PythonLearner;
import dev.opflow.learning.training.Aim;
import dev.opflow.learning.training.ClassWeights;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The linear models, naive Bayes, neighbours, PCA and k-means in Python. */
public final class ClassicInPython implements PythonExports {
  @Override
  public void addTo(Registry registry) {
    registry.library("opflow_classic.py");
    registry.operator(LinearRegressor.class, ClassicInPython::linear);
    registry.operator(LogisticClassifier.class, ClassicInPython::logistic);
    registry.operator(BayesClassifier.class, ClassicInPython::bayes);
    registry.operator(
        NeighboursClassifier.class,
        (settings, node) -> neighbours(settings.method(), settings.aim(), node));
    registry.operator(
        NeighboursRegressor.class,
        (settings, node) -> neighbours(settings.method(), settings.aim(), node));
    registry.operator(Pca.class, ClassicInPython::components);
    registry.operator(KMeans.class, ClassicInPython::clusters);
    PythonTrees.addTo(registry);
  }

  /** The lasso's penalty is in deviations of the label, which is therefore standardised. */
  private static void linear(LinearRegressor.Settings settings, PythonNode node) {
    Call estimator =
        switch (settings.penalty()) {
          case RIDGE -> Call.of("Ridge").with("alpha", settings.l2());
          case LASSO -> Call.of("Lasso").with("alpha", settings.l1());
          case NONE -> Call.of("LinearRegression");
        };
    new PythonLearner(node, Task.NUMBERS, estimator)
        .withTarget(
            settings.aim().targetTransform(), settings.penalty() == LinearRegressor.Penalty.LASSO)
        .write();
  }

  private static void logistic(LogisticClassifier.Settings settings, PythonNode node) {
    Call estimator =
        Call.of("LogisticRegression")
            .with("C", 1 / settings.l2(), 1.0)
            .with("max_iter", settings.maxIterations())
            .with("tol", settings.tolerance(), 1e-4);
    new PythonLearner(node, Task.CLASSES, estimator)
        .withClassWeightSetting(settings.aim().classWeights())
        .write();
  }

  private static void bayes(BayesClassifier.Settings settings, PythonNode node) {
    boolean areFullNumbers =
        node.schema().features().stream()
            .allMatch(
                column ->
                    column.type() != ColumnType.TEXT
                        && node.rows()
                            .filter(
                                rows ->
                                    rows.filledIn(column.reference()).rowCount() == rows.rowCount())
                            .isPresent());
    if (!areFullNumbers) {
      node.differs(
          "GaussianNB gives categories and gaps a bell curve too, where Opflow counts the first and passes over the second.");
    }
    new PythonLearner(
            node,
            Task.CLASSES,
            Call.of("GaussianNB").with("var_smoothing", settings.varianceFloor()))
        .withClassWeights(settings.aim().classWeights())
        .write();
  }

  private static void neighbours(Neighbours method, Aim aim, PythonNode node) {
    if (node.schema().find(Role.WEIGHT).isPresent()
        || aim.equals(new Aim.AtClasses(ClassWeights.BALANCED))) {
      throw new NotInPythonException(
          "scikit-learn's nearest neighbours take no weights of rows or classes.");
    }
    node.differs("Of equally near rows, others may count.");
    Call estimator =
        Call.of(aim instanceof Aim.AtClasses ? "KNeighborsClassifier" : "KNeighborsRegressor")
            .with("n_neighbors", Math.min(method.neighbours(), PythonLearner.trainingRows(node)))
            .with("weights", method.weighting().name().toLowerCase(Locale.ROOT));
    PythonLearner learner = PythonLearner.aimed(node, aim, estimator);
    (method.scale() ? learner : learner.unscaled()).write();
  }

  private static void components(Pca.Settings settings, PythonNode node) {
    Object count =
        settings
            .components()
            .<Object>map(stated -> stated)
            .orElse(settings.variance() < 1 ? settings.variance() : Optional.empty());
    Call step =
        Call.of("Components")
            .with("count", count)
            .with("scale", settings.scale(), true)
            .with("keep_columns", settings.keepColumns(), false);
    fit(step, node);
  }

  private static void clusters(KMeans.Settings settings, PythonNode node) {
    node.differs("The search starts from other rows, and may end in other clusters.");
    Call search =
        Call.of("KMeans")
            .with("n_clusters", settings.clusters())
            .with("n_init", settings.starts())
            .with("max_iter", settings.maxIterations(), 300)
            .seeded();
    fit(
        Call.of("Clusters")
            .with("search", search)
            .with("scale", settings.scale(), true)
            .with("add_distance", settings.addDistance(), false),
        node);
  }

  /** On the columns that Opflow's own step reads. */
  private static void fit(Call step, PythonNode node) {
    if (node.schema().find(Role.WEIGHT).isPresent()) {
      node.differs("Row weights play no part in this step.");
    }
    List<Column> read =
        new Lineage(
                node.outputSchema()
                    .where(column -> !node.schema().columns().contains(column))
                    .columns())
            .derivations()
            .getLast()
            .inputs();
    node.fitted(Chosen.of(node.schema().where(read::contains).columns(), node).apply(step));
  }
}

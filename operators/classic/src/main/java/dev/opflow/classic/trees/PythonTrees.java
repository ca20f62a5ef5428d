package dev.opflow.classic.trees;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.ColumnType;
import dev.opflow.learning.python.PythonLearner;
import dev.opflow.learning.training.Aim;
import dev.opflow.learning.training.ClassWeights;
import java.util.Optional;

/** Trees, forests and boosting in Python. */
public final class PythonTrees {

  private PythonTrees() {}

  /** Names the operators. */
  public static void addTo(PythonExports.Registry registry) {
    registry.operator(
        TreeClassifier.class, (settings, node) -> tree(settings.method(), settings.aim(), node));
    registry.operator(
        TreeRegressor.class, (settings, node) -> tree(settings.method(), settings.aim(), node));
    registry.operator(
        ForestClassifier.class,
        (settings, node) -> forest(settings.method(), settings.aim(), node));
    registry.operator(
        ForestRegressor.class, (settings, node) -> forest(settings.method(), settings.aim(), node));
    registry.operator(
        BoostingClassifier.class,
        (settings, node) -> boosting(settings.method(), settings.aim(), node));
    registry.operator(
        BoostingRegressor.class,
        (settings, node) -> boosting(settings.method(), settings.aim(), node));
  }

  private static void tree(DecisionTree method, Aim aim, PythonNode node) {
    node.differs("scikit-learn breaks ties between splits in another way, and prunes by impurity.");
    Call tree = limited(estimator("DecisionTree", aim), method.growth(), node).seeded();
    write(
        Call.of("Pruned").with("estimator", tree).with("share", method.pruning(), Optional.empty()),
        aim,
        node);
  }

  private static void forest(Forest method, Aim aim, PythonNode node) {
    node.differs("scikit-learn draws other rows and columns for each tree.");
    Object share =
        method
            .columnShare()
            .<Object>map(stated -> stated)
            .orElse(aim instanceof Aim.AtClasses ? "sqrt" : 0.5);
    Call forest =
        estimator("RandomForest", aim)
            .with("n_estimators", method.trees())
            .with("max_features", share);
    write(limited(forest, method.growth(), node).with("n_jobs", -1).seeded(), aim, node);
  }

  private static void boosting(Boosting method, Aim aim, PythonNode node) {
    node.differs("scikit-learn draws other rows and columns, and has other bins.");
    Call boosting =
        estimator("HistGradientBoosting", aim)
            .with("max_iter", method.maxIterations())
            .with("learning_rate", method.learningRate(), 0.1)
            .with("max_leaf_nodes", method.maxLeaves(), 31)
            .with("min_samples_leaf", method.leafRows(rows(node)), 20)
            .with("max_features", method.columnShare(), 1.0)
            .with("l2_regularization", method.l2(), 0.0)
            .with("early_stopping", method.earlyStopping())
            .seeded();
    write(
        method.earlyStopping()
            ? Call.of("StoppedEarly")
                .with("estimator", boosting.with("n_iter_no_change", method.patience(), 10))
            : boosting,
        aim,
        node);
  }

  private static Call estimator(String family, Aim aim) {
    return aim instanceof Aim.AtClasses(ClassWeights weights)
        ? Call.of(family + "Classifier")
            .with("class_weight", PythonLearner.classWeight(weights), Optional.empty())
        : Call.of(family + "Regressor");
  }

  private static Call limited(Call estimator, Growth growth, PythonNode node) {
    return estimator
        .with("max_depth", growth.maxDepth(), Optional.empty())
        .with("min_samples_leaf", growth.leafRows(rows(node)), 1);
  }

  private static int rows(PythonNode node) {
    return Math.toIntExact(PythonLearner.trainingRows(node));
  }

  private static void write(Call estimator, Aim aim, PythonNode node) {
    if (node.schema().features().stream().anyMatch(column -> column.type() == ColumnType.TEXT)) {
      node.differs(
          "Categories are one-hot, where Opflow's trees put them in order by their labels.");
    }
    PythonLearner.aimed(node, aim, estimator).unscaled().withGaps().write();
  }
}

"""Each classic operator, with the scikit-learn estimator that does the same work."""

from dataclasses import dataclass
from typing import Any, Literal

from sklearn import cluster, decomposition, ensemble, linear_model, naive_bayes, neighbors, tree

Label = Literal["class", "number"]


@dataclass(frozen=True)
class Case:
    name: str
    operator: str
    settings: dict[str, Any]
    twin: Any
    large_rows: int
    """As many as the twin manages in some seconds."""
    scales: bool = True
    """Whether the twin needs scaled numbers and one-hot texts, as a tree does not."""

    @property
    def label(self) -> Label | None:
        if self.operator.endswith("-classifier"):
            return "class"
        return "number" if self.operator.endswith("-regressor") else None


BOOSTING = {"maxIterations": 100, "earlyStopping": False, "columnShare": 1, "minLeafRows": 20}
TWIN_BOOSTING = {"early_stopping": False, "l2_regularization": 1}
FULL_TREE = {"pruning": 0, "minLeafRows": 1}

CASES = [
    Case(
        "logistic",
        "logistic-classifier",
        {},
        linear_model.LogisticRegression(max_iter=500),
        500_000,
    ),
    Case("ridge", "linear-regressor", {}, linear_model.Ridge(), 500_000),
    Case(
        "lasso", "linear-regressor", {"penalty": "lasso"}, linear_model.Lasso(alpha=0.01), 500_000
    ),
    Case("naive Bayes", "bayes-classifier", {}, naive_bayes.GaussianNB(), 500_000),
    Case("PCA", "pca", {"components": 5}, decomposition.PCA(5), 500_000),
    Case("PCA, 95%", "pca", {}, decomposition.PCA(0.95), 500_000),
    Case("k-means", "k-means", {"clusters": 8}, cluster.KMeans(8, n_init=10), 100_000),
    Case(
        "tree, classes", "tree-classifier", FULL_TREE, tree.DecisionTreeClassifier(), 30_000, False
    ),
    Case("tree, numbers", "tree-regressor", FULL_TREE, tree.DecisionTreeRegressor(), 30_000, False),
    Case(
        "forest, classes",
        "forest-classifier",
        {"columnShare": 0.2, "minLeafRows": 1},
        ensemble.RandomForestClassifier(max_features=0.2, n_jobs=-1),
        30_000,
        False,
    ),
    Case(
        "forest, numbers",
        "forest-regressor",
        {"columnShare": 0.3, "minLeafRows": 1},
        ensemble.RandomForestRegressor(max_features=0.3, n_jobs=-1),
        30_000,
        False,
    ),
    Case(
        "boosting, classes",
        "boosting-classifier",
        BOOSTING,
        ensemble.HistGradientBoostingClassifier(**TWIN_BOOSTING),
        100_000,
        False,
    ),
    Case(
        "boosting, numbers",
        "boosting-regressor",
        BOOSTING,
        ensemble.HistGradientBoostingRegressor(**TWIN_BOOSTING),
        100_000,
        False,
    ),
    Case(
        "neighbours, classes",
        "neighbours-classifier",
        {},
        neighbors.KNeighborsClassifier(10, weights="distance", n_jobs=-1),
        30_000,
    ),
    Case(
        "neighbours, numbers",
        "neighbours-regressor",
        {},
        neighbors.KNeighborsRegressor(10, weights="distance", n_jobs=-1),
        30_000,
    ),
]

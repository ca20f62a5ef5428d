"""What the classic models need beyond scikit-learn's own."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from opflow_common import Step, Wrapper, model_inputs


def neg_brier(model: Any, table: pd.DataFrame, labels: Any, sample_weight: Any = None) -> float:
    """scikit-learn's own scorer refuses two classes with names, and rows that lack a class."""
    truth = np.asarray(labels)[:, None] == model.classes_
    errors = ((model.predict_proba(table) - truth) ** 2).sum(axis=1)
    return -np.average(errors, weights=sample_weight)


MIN_ROWS_TO_HOLD_BACK = 20


class Pruned(Wrapper):
    """A tree whose splits each remove a share of the impurity; by default, the best share."""

    def __init__(self, estimator: Any, share: float | None = None) -> None:
        self.estimator = estimator
        self.share = share

    def fit(self, table: pd.DataFrame, labels: Any, **weights: Any) -> "Pruned":
        stump = clone(self.estimator).set_params(max_depth=1).fit(table, labels, **weights)
        impurity = stump.tree_.impurity[0]
        if self.share is None and len(table) >= MIN_ROWS_TO_HOLD_BACK:
            shares = {"ccp_alpha": impurity * np.geomspace(0.3, 0.0001, 12)}
            scoring = neg_brier if is_classifier(stump) else "neg_mean_squared_error"
            folds = KFold(5, shuffle=True, random_state=stump.random_state)
            self.fitted_ = GridSearchCV(
                self.estimator, shares, scoring=scoring, cv=folds, error_score="raise"
            )
        else:
            self.fitted_ = clone(self.estimator).set_params(ccp_alpha=impurity * (self.share or 0))
        self.fitted_.fit(table, labels, **weights)
        return self


class StoppedEarly(Wrapper):
    """Boosting that finds its number of rounds on a fifth of the rows, and then learns from all.

    scikit-learn's own way to hold rows back refuses a class of one row.
    """

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, table: pd.DataFrame, labels: Any, sample_weight: Any = None) -> "StoppedEarly":
        labels = np.asarray(labels)
        weights = np.ones(len(labels)) if sample_weight is None else np.asarray(sample_weight)
        groups = pd.Series(labels if is_classifier(self) else np.zeros(len(labels)))
        shuffled = groups.sample(frac=1, random_state=self.estimator.random_state)
        held = (shuffled.groupby(shuffled).cumcount() % 5 == 2).sort_index().to_numpy()
        rounds = min(100, self.estimator.max_iter)
        if len(labels) >= MIN_ROWS_TO_HOLD_BACK and held.any():
            exam = {"X_val": table[held], "y_val": labels[held], "sample_weight_val": weights[held]}
            trial = clone(self.estimator).fit(table[~held], labels[~held], weights[~held], **exam)
            rounds = max(1, int(trial.validation_score_.argmax()))
        self.fitted_ = clone(self.estimator).set_params(early_stopping=False, max_iter=rounds)
        self.fitted_.fit(table, labels, sample_weight)
        return self


class Components(Step):
    """That many principal components or, for a share, as many as keep it of the variance."""

    def __init__(self, count: float | None, scale: bool = True, keep_columns: bool = False) -> None:
        self.count = count
        self.scale = scale
        self.keep_columns = keep_columns

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        inputs = model_inputs(scale=self.scale, mark_gaps=False)
        self.projection_ = make_pipeline(inputs, PCA(self.count, svd_solver="full")).fit(table)

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        scores = self.projection_.transform(table)
        scores.columns = [f"pc{number + 1}" for number in range(scores.shape[1])]
        return table.join(scores, rsuffix="_1") if self.keep_columns else scores


class Clusters(Step):
    """Adds the name of each row's cluster: C1 for the largest, and so on."""

    def __init__(self, search: KMeans, scale: bool = True, add_distance: bool = False) -> None:
        self.search = search
        self.scale = scale
        self.add_distance = add_distance

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        inputs = model_inputs(scale=self.scale, mark_gaps=False)
        self.distances_ = make_pipeline(inputs, clone(self.search)).fit(table)
        by_size = pd.Series(self.distances_[-1].labels_).value_counts().index
        self.names_ = {cluster: f"C{place + 1}" for place, cluster in enumerate(by_size)}

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        distances = self.distances_.transform(table).to_numpy()
        added = (
            pd.Series(distances.argmin(axis=1), table.index).map(self.names_).to_frame("cluster")
        )
        if self.add_distance:
            added["cluster_distance"] = distances.min(axis=1)
        return table.join(added, rsuffix="_1")

"""Scoring predictions, for four fifths of the rows that train and one that tests.

The peer gets ready arrays for each part, with classes as integers. It computes the scores and the
curves, but no baseline, no intervals, no charts of residuals and no checks for leaks.
"""

from functools import cache
from typing import Any

import numpy as np
from case import Case, Node, node, table
from cases_prepare import trains
from sales import MEASURES, Sales
from sklearn import calibration, linear_model, metrics

FEATURE_SETS = [MEASURES[6:9], MEASURES[7:10], MEASURES[8:11]]
Part = tuple[Any, Any, Any]
"""Actual values, predictions and probabilities."""


def learned(sales: Sales, learner: str, label: str, features: list[str] | None = None) -> Node:
    """A learner's table. Without stated features, it takes all 21 measures."""
    kept = [label, *(features or MEASURES)]
    ignored = [name for name in sales.polars.columns if name not in kept]
    split = node("split", {}, table=table(sales))
    roles = node("set-roles", {"label": label, "ignore": ignored}, table=split)
    return node(learner, {}, table=roles)


@cache
def parts(sales: Sales, label: str, model: int = 0) -> list[Part]:
    """The training and the test part, by a model that was fitted on the first rows."""
    features, actual = sales.pandas[FEATURE_SETS[model]].to_numpy(), sales.pandas[label].to_numpy()
    if label == "price":
        predicted = linear_model.Ridge().fit(features, actual).predict(features)
        shares = predicted
    else:
        actual = sales.pandas[label].factorize(sort=True)[0]
        fitted = linear_model.LogisticRegression(solver="newton-cholesky")
        fitted.fit(features[:5_000], actual[:5_000])
        predicted, shares = fitted.predict(features), fitted.predict_proba(features)
    masks = [trains(sales.rows), ~trains(sales.rows)]
    return [(actual[mask], predicted[mask], shares[mask]) for mask in masks]


def score_classes(actual: Any, predicted: Any, shares: Any) -> None:
    metrics.confusion_matrix(actual, predicted)
    metrics.precision_recall_fscore_support(actual, predicted, zero_division=0)
    metrics.log_loss(actual, shares)
    if shares.shape[1] == 2:
        metrics.roc_auc_score(actual, shares[:, 1])
        metrics.average_precision_score(actual, shares[:, 1])
    else:
        metrics.roc_auc_score(actual, shares, multi_class="ovr")


def trace_curves(actual: Any, _: Any, shares: Any) -> None:
    for label in [1] if shares.shape[1] == 2 else range(10):
        metrics.roc_curve(actual == label, shares[:, label])
        metrics.precision_recall_curve(actual == label, shares[:, label])
    calibration.calibration_curve(actual == 1, shares[:, 1], n_bins=10, strategy="quantile")


def score_numbers(actual: Any, predicted: Any, _: Any) -> None:
    metrics.r2_score(actual, predicted)
    metrics.mean_absolute_error(actual, predicted)
    metrics.mean_squared_error(actual, predicted)
    metrics.mean_absolute_percentage_error(actual, predicted)
    np.mean(200 * np.abs(actual - predicted) / (np.abs(actual) + np.abs(predicted)))


def score(part: Part, label: str, with_curves: bool) -> None:
    if label == "price":
        score_numbers(*part)
        return
    score_classes(*part)
    if with_curves:
        trace_curves(*part)


def evaluating(name: str, learner: str, label: str) -> Case:
    def peer(sales: Sales) -> None:
        training, test = parts(sales, label)
        score(training, label, with_curves=False)
        score(test, label, with_curves=True)

    return Case(
        f"evaluate {name}",
        lambda sales: node("evaluate", {}, table=learned(sales, learner, label)),
        peer,
        setup=lambda sales: parts(sales, label),
    )


def comparing(name: str, learner: str, label: str) -> Case:
    def opflow(sales: Sales) -> Node:
        tables = [learned(sales, learner, label, features) for features in FEATURE_SETS]
        return node("compare", {}, table=tables)

    def tests(sales: Sales) -> list[Part]:
        return [parts(sales, label, model)[1] for model in range(len(FEATURE_SETS))]

    def peer(sales: Sales) -> None:
        for test in tests(sales):
            score(test, label, with_curves=True)

    return Case(f"compare 3 models, {name}", opflow, peer, setup=tests)


CASES = [
    evaluating("2 classes", "bayes-classifier", "sold"),
    evaluating("20 classes", "bayes-classifier", "city"),
    evaluating("numbers", "linear-regressor", "price"),
    comparing("2 classes", "bayes-classifier", "sold"),
    comparing("numbers", "linear-regressor", "price"),
]

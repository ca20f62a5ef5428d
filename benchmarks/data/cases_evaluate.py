"""Scoring predictions, for four fifths of the rows that train and one that tests.

The peer gets ready arrays for each part, with classes as integers. It computes the scores and the
curves, but no baseline, no intervals, no charts of residuals and no checks for leaks. For numbers,
the cases "in full" have a peer that also does all of that but the checks for leaks, from one table.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from case import Case, Node, node, table
from fitting import trains
from sales import MEASURES, Sales
from scipy import ndimage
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


@cache
def whole(sales: Sales) -> tuple[Any, Any, list[Any]]:
    """Which rows test, the prices, and each model's predictions for all rows."""
    is_test = ~trains(sales.rows)
    predictions = [np.empty(sales.rows) for _ in FEATURE_SETS]
    for model, predicted in enumerate(predictions):
        training, test = parts(sales, "price", model)
        predicted[~is_test], predicted[is_test] = training[1], test[1]
    return is_test, sales.pandas["price"].to_numpy(), predictions


def bootstrap(actual: Any, predictions: list[Any]) -> list[Any]:
    """Intervals by Opflow's own short cut: 500 draws of 200 lots of rows, not of the rows."""
    random = np.random.default_rng(0)
    lots = random.integers(200, size=len(actual))
    times = random.multinomial(200, np.full(200, 1 / 200), size=500)

    def drawn(terms: Any) -> Any:
        return times @ np.bincount(lots, terms, minlength=200)

    rows = drawn(None)
    variance = drawn(actual**2) / rows - (drawn(actual) / rows) ** 2
    intervals = []
    for predicted in predictions:
        error, size = np.abs(actual - predicted), np.abs(actual)
        terms = [error, error**2, error / size, error / (size + np.abs(predicted))]
        mae, mse, mape, smape = (drawn(term) / rows for term in terms)
        scores = [1 - mse / variance, mae, mse, np.sqrt(mse), 100 * mape, 200 * smape]
        intervals.append(np.quantile(scores, [0.025, 0.975], axis=1))
    return intervals


def score_test_rows(sales: Sales, models: int) -> list[Any]:
    """Scores the models and the baseline, with intervals, and gives each model's residuals."""
    is_test, prices, predictions = whole(sales)
    rows = np.flatnonzero(is_test)
    actual, tested = prices[rows], [predicted[rows] for predicted in predictions[:models]]
    baseline = np.full(len(rows), prices.mean(where=~is_test))
    for predicted in [*tested, baseline]:
        score_numbers(actual, predicted, None)
    bootstrap(actual, tested)
    return [actual - predicted for predicted in tested]


def evaluate_in_full(sales: Sales) -> None:
    is_test, prices, predictions = whole(sales)
    training = np.flatnonzero(~is_test)
    score_numbers(prices[training], predictions[0][training], None)
    counts, _ = np.histogram(score_test_rows(sales, 1)[0], bins=960)
    ndimage.gaussian_filter1d(counts.astype(float), 9)


def compare_in_full(sales: Sales) -> None:
    for residuals in score_test_rows(sales, len(FEATURE_SETS)):
        np.quantile(np.abs(residuals), np.arange(100) / 100)


def in_full(bare: Case, peer: Callable[[Sales], None]) -> Case:
    return replace(bare, name=f"{bare.name} in full", pandas=peer, setup=whole)


CASES = [
    evaluating("2 classes", "bayes-classifier", "sold"),
    evaluating("20 classes", "bayes-classifier", "city"),
    evaluating("numbers", "linear-regressor", "price"),
    in_full(evaluating("numbers", "linear-regressor", "price"), evaluate_in_full),
    comparing("2 classes", "bayes-classifier", "sold"),
    comparing("numbers", "linear-regressor", "price"),
    in_full(comparing("numbers", "linear-regressor", "price"), compare_in_full),
]

"""Scores under the names that Opflow's reports have, and what cross-validation needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import loguniform, randint, uniform
from sklearn import metrics
from sklearn.inspection import permutation_importance
from sklearn.metrics import (
    average_precision_score,
    f1_score,
    make_scorer,
    precision_score,
    recall_score,
)
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    GroupKFold,
    KFold,
    RandomizedSearchCV,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_validate,
)

from opflow_common import spell, with_predictions


def each_part(table: pd.DataFrame, part: str | None) -> Iterator[tuple[Any, pd.DataFrame]]:
    order = {"train": 0, "validation": 1, "test": 2}
    groups = list(table.groupby(part)) if part else [("all", table)]
    return iter(sorted(groups, key=lambda group: order.get(group[0], 0)))


def rarer_class(labels: pd.Series) -> Any:
    return labels.value_counts().sort_index(ascending=False).idxmin()


def score_classes(
    table: pd.DataFrame,
    actual: str,
    predicted: str = "prediction",
    part: str | None = None,
    suffix: str | None = "",
    positive: Any = None,
) -> pd.DataFrame:
    """The scores of each part. A class has its probability in probability_<class><suffix>."""
    table = table.dropna(subset=[actual, predicted])
    classes = sorted({*table[actual], *table[predicted]})
    if positive is None:
        train = table[table[part] == "train"] if part else table
        positive = rarer_class((train if len(train) else table)[actual])
    names = [f"probability_{spell(name)}{suffix}" for name in classes]
    scores = {}
    for name, rows in each_part(table, part):
        truth, guess = rows[actual].map(spell), rows[predicted].map(spell)
        scores[name] = {"rows": len(rows), "accuracy": metrics.accuracy_score(truth, guess)}
        averages = {"weighted": "Weighted", "macro": "Macro", "binary": ""}
        for average in list(averages)[: 3 if len(classes) == 2 else 2]:
            only = {"pos_label": spell(positive)} if average == "binary" else {}
            figures = metrics.precision_recall_fscore_support(
                truth, guess, average=average, zero_division=0, **only
            )
            for metric, figure in zip(["precision", "recall", "f1"], figures[:3], strict=True):
                scores[name][metric + averages[average]] = figure
        if suffix is not None and table.columns.isin(names).any():
            chances = rows.reindex(columns=names).fillna(0.0).set_axis(classes, axis=1)
            scores[name] |= probability_scores(rows[actual], chances, positive)
    return pd.DataFrame(scores)


def log_loss(truth: pd.Series, chances: pd.DataFrame) -> float:
    own = chances.to_numpy()[np.arange(len(truth)), chances.columns.get_indexer(truth)]
    return -np.log(own.clip(np.finfo(float).eps)).mean()


def roc_auc(truth: pd.Series, chances: pd.DataFrame) -> float:
    return np.mean([metrics.roc_auc_score(truth == name, chances[name]) for name in truth.unique()])


def probability_scorer(measure: Any, sign: int = 1) -> Any:
    """scikit-learn's own scorers fail where the model or the scored rows lack a class."""

    def scorer(model: Any, cells: pd.DataFrame, truth: pd.Series) -> float:
        chances = pd.DataFrame(model.predict_proba(cells), columns=model.classes_)
        classes = sorted({*model.classes_, *truth})
        return sign * measure(truth, chances.reindex(columns=classes, fill_value=0.0))

    return scorer


def probability_scores(truth: pd.Series, chances: pd.DataFrame, positive: Any) -> dict[str, float]:
    scores = {"logLoss": log_loss(truth, chances)}
    if truth.nunique() > 1:
        scores["rocAuc"] = roc_auc(truth, chances)
    if chances.shape[1] == 2:
        sought = chances.iloc[:, list(chances).index(positive)]
        scores["averagePrecision"] = metrics.average_precision_score(truth == positive, sought)
    return scores


def mape(truth: pd.Series, guess: Any) -> float:
    """In percent, without the rows whose true value is 0."""
    return 100 * ((truth - guess) / truth)[truth != 0].abs().mean()


def smape(truth: pd.Series, guess: Any) -> float:
    return 200 * ((truth - guess).abs() / (truth.abs() + abs(guess))).fillna(0).mean()


def score_numbers(
    table: pd.DataFrame, actual: str, predicted: str = "prediction", part: str | None = None
) -> pd.DataFrame:
    """The scores of each part."""
    measures = {
        "rows": lambda truth, _: len(truth),
        "r2": metrics.r2_score,
        "mae": metrics.mean_absolute_error,
        "mse": metrics.mean_squared_error,
        "rmse": metrics.root_mean_squared_error,
        "mape": mape,
        "smape": smape,
    }
    scores = {
        name: {key: measure(rows[actual], rows[predicted]) for key, measure in measures.items()}
        for name, rows in each_part(table.dropna(subset=[actual, predicted]), part)
    }
    return pd.DataFrame(scores)


def rank_models(
    scores: dict[str, pd.DataFrame], metric: str, higher_is_better: bool, part: str | None = None
) -> pd.DataFrame:
    """A row for each model, the best first; by default, on the last part that there is."""
    rows = [{"model": name, **own[part or own.columns[-1]]} for name, own in scores.items()]
    ranking = pd.DataFrame(rows).sort_values(metric, ascending=not higher_is_better, kind="stable")
    ranking.insert(0, "rank", range(1, len(ranking) + 1))
    return ranking.reset_index(drop=True)


def held_out_rows(table: pd.DataFrame, part: str) -> pd.DataFrame:
    """The validation rows, or else the test rows, or else all."""
    parts = [table[table[part] == "validation"], table[table[part] == "test"], table]
    return next(rows for rows in parts if len(rows))


def importances(model: Any, cells: pd.DataFrame, labels: pd.Series, **options: Any) -> pd.DataFrame:
    """How much worse the score gets when a column is shuffled, the most first."""
    found = permutation_importance(model, cells, labels, **options)
    means, deviations = found.importances_mean, found.importances_std
    table = pd.DataFrame({"feature": cells.columns, "importance": means, "deviation": deviations})
    return table.sort_values("importance", ascending=False, kind="stable", ignore_index=True)


def out_of_fold(rows: pd.DataFrame, features: list[str], results: dict[str, Any]) -> pd.DataFrame:
    """Each row with its fold, and the answer of the model that did not learn from it."""
    pieces: list[pd.DataFrame] = []
    for model, places in zip(results["estimator"], results["indices"]["test"], strict=True):
        held_out = rows.iloc[places].assign(fold=len(pieces) + 1)
        pieces.append(with_predictions(held_out, model, held_out[features]))
    table = pd.concat(pieces)
    return table.loc[rows.index.intersection(table.index)]


def with_mean(scores: pd.DataFrame) -> pd.DataFrame:
    return scores.assign(mean=scores.mean(axis=1), deviation=scores.std(axis=1, ddof=0))


def choose_threshold(
    model: Any,
    cells: pd.DataFrame,
    labels: pd.Series,
    folds: list[Any],
    positive: Any,
    goal: str,
    target: float = 0.9,
    miss_cost: float = 1.0,
    params: dict[str, Any] | None = None,
) -> float:
    """The probability from which to predict the positive class, from out-of-fold predictions."""
    results = cross_validate(
        model, cells, labels, cv=folds, params=params, return_estimator=True, return_indices=True
    )
    answers = out_of_fold(cells, list(cells), results)
    truth = labels[answers.index] == positive
    alarms, recall, thresholds = metrics.roc_curve(
        truth, answers[f"probability_{spell(positive)}"], drop_intermediate=False
    )
    hits, false = recall[1:] * truth.sum(), alarms[1:] * (~truth).sum()
    precision, recall, misses = hits / (hits + false), recall[1:], truth.sum() - hits
    merit = {
        "f1": 2 * hits / (2 * hits + false + misses),
        "accuracy": -(false + misses),
        "balanced": recall - alarms[1:],
        "precision": np.where(precision >= target, recall, np.nan),
        "recall": np.where(recall >= target, precision, np.nan),
        "cost": -(false + miss_cost * misses),
    }[goal]
    return float(thresholds[1:][np.nanargmax(merit)])

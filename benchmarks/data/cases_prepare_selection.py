"""Fitted steps that choose among the features."""

from typing import Any

import numpy as np
from fitting import COMPLETE, fitted, training, training_polars
from sales import Sales
from sklearn import feature_selection, preprocessing


def best(sales: Sales, scores: Any) -> Any:
    return sales.pandas.drop(columns=[COMPLETE[index] for index in np.argsort(-scores)[10:]])


def f_test_sklearn(sales: Sales) -> Any:
    labels = training(sales, "sold") == "yes"
    return best(sales, feature_selection.f_classif(training(sales, COMPLETE), labels)[0])


def information_sklearn(sales: Sales) -> Any:
    binner = preprocessing.KBinsDiscretizer(16, encode="ordinal")
    levels = binner.fit_transform(training(sales, COMPLETE)).astype(int)
    labels = training(sales, "sold") == "yes"
    return best(
        sales, feature_selection.mutual_info_classif(levels, labels, discrete_features=True)
    )


def twins(correlations: Any) -> list[str]:
    repeats = (np.abs(np.tril(correlations, -1)) > 0.95).any(axis=1)
    return [name for name, repeat in zip(COMPLETE, repeats, strict=True) if repeat]


CASES = [
    fitted("select-features information", {"columns": COMPLETE}, information_sklearn),
    fitted("select-features f-test", {"method": "f-test", "columns": COMPLETE}, f_test_sklearn),
    fitted(
        "select-features correlation",
        {"method": "correlation", "columns": COMPLETE},
        lambda sales: sales.pandas.drop(columns=twins(np.corrcoef(training(sales, COMPLETE).T))),
        lambda sales: sales.polars.drop(twins(training_polars(sales, COMPLETE).corr())),
    ),
]

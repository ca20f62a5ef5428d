"""Puts the preparation that Opflow's operators do themselves before a scikit-learn estimator."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

NUMBERS = make_column_selector(dtype_include="number")
TEXTS = make_column_selector(dtype_exclude="number")


def prepared(estimator: Any, features: Any, scales: bool) -> Any:
    """A fresh copy of the estimator, behind no more steps than these features need."""
    steps: list[Any] = [StandardScaler()] if scales else []
    name = type(estimator).__name__
    if isinstance(features, np.ndarray):
        return make_pipeline(*steps, clone(estimator))
    if name.startswith("Hist"):  # It takes categories and gaps as they are.
        return clone(estimator)
    if scales and features.isna().any(axis=None):
        steps.insert(0, SimpleImputer(add_indicator=True))
    numbers = make_pipeline(*steps) if steps else "passthrough"
    if name == "PCA":
        return make_pipeline(make_column_transformer((numbers, NUMBERS)), clone(estimator))
    is_sparse = name in ("LogisticRegression", "KMeans")
    texts = OneHotEncoder(handle_unknown="ignore", sparse_output=is_sparse)
    columns = make_column_transformer((numbers, NUMBERS), (texts, TEXTS))
    return make_pipeline(columns, clone(estimator))

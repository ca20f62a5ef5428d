"""Puts the preparation that Opflow's operators do themselves before a scikit-learn estimator."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

NUMBERS = make_column_selector(dtype_include="number")
TEXTS = make_column_selector(dtype_exclude="number")
MAX_CATEGORIES = 1_000  # As many as Opflow tells apart.
MAX_BINS = 255


def boosting(estimator: Any, features: Any) -> Any:
    """It takes categories and gaps as they are, but only so many categories."""
    texts = TEXTS(features)
    if all(features[name].nunique() <= MAX_BINS for name in texts):
        return clone(estimator)
    codes = OrdinalEncoder(max_categories=MAX_BINS)
    return make_pipeline(
        make_column_transformer((codes, texts), remainder="passthrough"),
        clone(estimator).set_params(categorical_features=list(range(len(texts)))),
    )


def prepared(estimator: Any, features: Any, scales: bool) -> Any:
    """A fresh copy of the estimator, behind no more steps than these features need."""
    steps: list[Any] = [StandardScaler()] if scales else []
    name = type(estimator).__name__
    if isinstance(features, np.ndarray):
        return make_pipeline(*steps, clone(estimator))
    if name.startswith("Hist"):
        return boosting(estimator, features)
    if scales and features.isna().any(axis=None):
        steps.insert(0, SimpleImputer(add_indicator=True))
    numbers = make_pipeline(*steps) if steps else "passthrough"
    if name == "PCA":
        return make_pipeline(make_column_transformer((numbers, NUMBERS)), clone(estimator))
    is_sparse = name in ("LogisticRegression", "KMeans")
    texts = OneHotEncoder(
        handle_unknown="ignore", sparse_output=is_sparse, max_categories=MAX_CATEGORIES + 1
    )
    columns = make_column_transformer((numbers, NUMBERS), (texts, TEXTS))
    return make_pipeline(columns, clone(estimator))

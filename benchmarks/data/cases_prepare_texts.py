"""Fitted steps that turn texts into numbers."""

from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from fitting import fitted, named, replaced, training, training_polars, trains
from sales import Sales
from sklearn import preprocessing

TEXTS = ["city", "product"]
SMOOTHING = 10
FOLDS = 5


def one_hot_pandas(sales: Sales) -> Any:
    known = pd.CategoricalDtype(sorted(training(sales, "city").unique()))
    return pd.get_dummies(sales.pandas.astype({"city": known}), columns=["city"])


def one_hot_polars(sales: Sales) -> Any:
    known = pl.Enum(training_polars(sales, ["city"])["city"].unique().sort())
    return sales.polars.with_columns(pl.col("city").cast(known, strict=False)).to_dummies("city")


def ordinal_pandas(sales: Sales) -> Any:
    known = {name: pd.Index(training(sales, name).unique()).sort_values() for name in TEXTS}
    return replaced(sales, {name: known[name].get_indexer(sales.pandas[name]) for name in TEXTS})


def ordinal_polars(sales: Sales) -> Any:
    rows = training_polars(sales, TEXTS)
    return sales.polars.with_columns(
        pl.col(name).cast(pl.Enum(rows[name].unique().sort()), strict=False).to_physical()
        for name in TEXTS
    )


def count_pandas(sales: Sales) -> Any:
    counts = {name: training(sales, name).value_counts() for name in TEXTS}
    return replaced(sales, {name: sales.pandas[name].map(counts[name]) for name in TEXTS})


def count_polars(sales: Sales) -> Any:
    trained = pl.lit(pl.Series(trains(sales.rows))).alias("trains")
    return sales.polars.with_columns(trained).with_columns(
        pl.col("trains").sum().over(name).alias(name) for name in TEXTS
    )


def target_sklearn(sales: Sales) -> Any:
    mask = trains(sales.rows)
    encoder = preprocessing.TargetEncoder(smooth=SMOOTHING, cv=FOLDS)
    encoded = np.empty((sales.rows, len(TEXTS)))
    encoded[mask] = encoder.fit_transform(training(sales, TEXTS), training(sales, "sold") == "yes")
    encoded[~mask] = encoder.transform(sales.pandas.loc[~mask, TEXTS])
    return replaced(sales, named(encoded, TEXTS))


def target_polars(sales: Sales) -> Any:
    def outside_fold(column: str, *keys: str) -> Any:
        total = pl.col(column).sum()
        return (total.over(keys) if keys else total) - total.over(*keys, "fold")

    counted = pl.Series(trains(sales.rows))
    rows = sales.polars.with_columns(
        n=counted,
        y=(pl.col("sold") == "yes") & counted,
        fold=pl.when(counted).then(pl.int_range(pl.len()).shuffle(1) % FOLDS).otherwise(FOLDS),
    ).with_columns(prior=outside_fold("y") / outside_fold("n"))
    return rows.with_columns(
        (
            (outside_fold("y", name) + SMOOTHING * pl.col("prior"))
            / (outside_fold("n", name) + SMOOTHING)
        ).alias(name)
        for name in TEXTS
    )


CASES = [
    fitted("encode one-hot", {"columns": ["city"]}, one_hot_pandas, one_hot_polars),
    fitted(
        "encode ordinal", {"method": "ordinal", "columns": TEXTS}, ordinal_pandas, ordinal_polars
    ),
    fitted("encode count", {"method": "count", "columns": TEXTS}, count_pandas, count_polars),
    fitted("encode-target", {"columns": TEXTS}, target_sklearn, target_polars),
]

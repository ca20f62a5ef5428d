"""Fitted steps that fill, rescale and combine numbers."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from fitting import COMPLETE, fitted, named, replaced, training, training_polars
from sales import MEASURES, WITH_GAPS, Sales
from sklearn import preprocessing

SKEWED = MEASURES[2::3]
FEW = COMPLETE[:5]
ALL = pl.all()


def scale_pandas(sales: Sales, robust: bool) -> Any:
    rows = training(sales, MEASURES)
    if robust:
        low, centre, high = (row for _, row in rows.quantile([0.25, 0.5, 0.75]).iterrows())
        return replaced(sales, (sales.pandas[MEASURES] - centre) / (high - low))
    return replaced(sales, (sales.pandas[MEASURES] - rows.mean()) / rows.std(ddof=0))


def each_polars(sales: Sales, columns: list[str], statistics: list[Any], change: Any) -> Any:
    """Finds statistics of each column's training rows, and then changes the column by them."""
    rows = training_polars(sales, columns)
    found = [rows.select(statistic).row(0, named=True) for statistic in statistics]
    return sales.polars.with_columns(
        change(pl.col(name), *(row[name] for row in found)) for name in columns
    )


def rescaled(column: Any, centre: float, spread: float) -> Any:
    return (column - centre) / spread


def clip_pandas(sales: Sales) -> Any:
    limits = training(sales, MEASURES).quantile([0.01, 0.99])
    return replaced(sales, {name: sales.pandas[name].clip(*limits[name]) for name in MEASURES})


def log_pandas(sales: Sales) -> Any:
    least = training(sales, SKEWED).min()
    return replaced(sales, np.log(sales.pandas[SKEWED] + (1 - least).where(least <= 0, 0)))


def bin_pandas(sales: Sales) -> Any:
    edges = training(sales, FEW).quantile([0.2, 0.4, 0.6, 0.8])
    return replaced(
        sales, {name: pd.cut(sales.pandas[name], [-np.inf, *edges[name], np.inf]) for name in FEW}
    )


def quantile_transform_sklearn(sales: Sales) -> Any:
    transformer = preprocessing.QuantileTransformer(n_quantiles=min(1_000, sales.rows // 2))
    transformer.fit(training(sales, FEW))
    return replaced(sales, named(transformer.transform(sales.pandas[FEW]), FEW))


def products(frame: Any) -> dict[str, Any]:
    return {f"{a}*{b}": frame(a) * frame(b) for a, b in combinations_with_replacement(FEW, 2)}


CASES = [
    fitted(
        "impute mean",
        {"method": "mean", "columns": WITH_GAPS},
        lambda sales: sales.pandas.fillna(training(sales, WITH_GAPS).mean()),
        lambda sales: each_polars(sales, WITH_GAPS, [ALL.mean()], pl.Expr.fill_null),
    ),
    fitted(
        "impute median",
        {"method": "median", "columns": WITH_GAPS},
        lambda sales: sales.pandas.fillna(training(sales, WITH_GAPS).median()),
        lambda sales: each_polars(sales, WITH_GAPS, [ALL.median()], pl.Expr.fill_null),
    ),
    fitted(
        "impute mode",
        {"method": "mode", "columns": WITH_GAPS},
        lambda sales: sales.pandas.fillna(training(sales, WITH_GAPS).mode().iloc[0]),
        lambda sales: each_polars(
            sales, WITH_GAPS, [ALL.drop_nulls().mode().min()], pl.Expr.fill_null
        ),
    ),
    fitted(
        "scale standard",
        {"columns": MEASURES},
        lambda sales: scale_pandas(sales, robust=False),
        lambda sales: each_polars(sales, MEASURES, [ALL.mean(), ALL.std(ddof=0)], rescaled),
    ),
    fitted(
        "scale robust",
        {"method": "robust", "columns": MEASURES},
        lambda sales: scale_pandas(sales, robust=True),
        lambda sales: each_polars(
            sales, MEASURES, [ALL.median(), ALL.quantile(0.75) - ALL.quantile(0.25)], rescaled
        ),
    ),
    fitted(
        "clip",
        {"columns": MEASURES},
        clip_pandas,
        lambda sales: each_polars(
            sales, MEASURES, [ALL.quantile(0.01), ALL.quantile(0.99)], pl.Expr.clip
        ),
    ),
    fitted(
        "log-transform",
        {"columns": SKEWED},
        log_pandas,
        lambda sales: each_polars(
            sales, SKEWED, [ALL.min()], lambda x, least: (x if least > 0 else x + 1 - least).log()
        ),
    ),
    fitted("quantile-transform", {"columns": FEW}, quantile_transform_sklearn),
    fitted(
        "bin",
        {"columns": FEW},
        bin_pandas,
        lambda sales: each_polars(
            sales,
            FEW,
            [ALL.quantile(share) for share in (0.2, 0.4, 0.6, 0.8)],
            lambda column, *edges: column.cut(edges),
        ),
    ),
    fitted(
        "polynomial",
        {"columns": FEW},
        lambda sales: replaced(sales, products(sales.pandas.get)),
        lambda sales: sales.polars.with_columns(**products(pl.col)),
    ),
]

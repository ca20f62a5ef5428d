"""Summaries and charts. A peer only computes the numbers that its chart would draw."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from case import Case, Node, node, table
from sales import MEASURES, WITH_GAPS, Sales

COMPLETE = MEASURES[len(WITH_GAPS) :]


def chart(operator: str, **settings: object) -> Callable[[Sales], Node]:
    return lambda sales: node(operator, settings, table=table(sales))


def describe(frame: Any) -> object:
    return frame.describe(include="all"), frame.nunique(), frame.isna().sum()


def histogram(numbers: Any) -> object:
    """With a binned density estimate, which is far quicker than SciPy's exact one."""
    finite = numbers[np.isfinite(numbers)]
    bars, edges = np.histogram(finite, bins="auto")
    cells, _ = np.histogram(finite, bins=1_000, range=(edges[0], edges[-1]))
    width = finite.std() * len(finite) ** -0.2 * 1_000 / (edges[-1] - edges[0])
    return bars, np.convolve(cells, np.exp(-0.5 * (np.arange(-200, 201) / width) ** 2), "same")


def boxes(frame: Any) -> object:
    found = {}
    for city, prices in frame.groupby("city")["price"]:
        numbers = prices.to_numpy()
        low, median, high = np.quantile(numbers, [0.25, 0.5, 0.75])
        inside = (numbers >= low - 1.5 * (high - low)) & (numbers <= high + 1.5 * (high - low))
        found[city] = median, numbers[inside].min(), numbers[inside].max(), numbers[~inside]
    return found


def sample(frame: Any, columns: list[str], rows: int) -> object:
    """Of each colour its share, and the extremes of each column."""
    chosen = frame[[*columns, "sold"]]
    share = chosen.groupby("sold").sample(frac=min(1, rows / len(frame)), random_state=1)
    extremes = [*chosen[columns].idxmin(), *chosen[columns].idxmax()]
    return pd.concat([share, chosen.loc[extremes]])


def scatter_matrix(frame: Any) -> object:
    groups = [group for _, group in frame[[*COMPLETE[:5], "sold"]].groupby("sold")]
    bars = [np.histogram(group[name], bins=24) for group in groups for name in COMPLETE[:5]]
    return sample(frame, COMPLETE[:5], 1_000), bars


CASES = [
    Case(
        "describe all columns",
        chart("describe"),
        lambda sales: describe(sales.pandas),
        lambda sales: (sales.polars.describe(), sales.polars.select(pl.all().n_unique())),
    ),
    Case(
        "Pearson without gaps (NumPy)",
        chart("correlation", columns=COMPLETE),
        lambda sales: np.corrcoef(sales.pandas[COMPLETE].to_numpy(), rowvar=False),
        lambda sales: sales.polars.select(COMPLETE).corr(),
        same_rows=False,
    ),
    Case(
        "Pearson with gaps",
        chart("correlation", columns=MEASURES),
        lambda sales: sales.pandas[MEASURES].corr(),
        same_rows=False,
    ),
    Case(
        "Spearman without gaps",
        chart("correlation", method="spearman", columns=COMPLETE),
        lambda sales: sales.pandas[COMPLETE].corr("spearman"),
        lambda sales: sales.polars.select(pl.col(COMPLETE).rank()).corr(),
        same_rows=False,
    ),
    Case(
        "Spearman, 6 columns with gaps",
        chart("correlation", method="spearman", columns=MEASURES[3:9]),
        lambda sales: sales.pandas[MEASURES[3:9]].corr("spearman"),
        same_rows=False,
    ),
    Case(
        "histogram with density (NumPy)",
        chart("histogram", column="x0"),
        lambda sales: histogram(sales.pandas["x0"].to_numpy()),
    ),
    Case(
        "bar chart of means",
        chart("bar-chart", category="city", value="price", color="sold"),
        lambda sales: sales.pandas.groupby(["city", "sold"])["price"].mean(),
        lambda sales: sales.polars.group_by("city", "sold").agg(pl.col("price").mean()),
    ),
    Case(
        "pie chart of products",
        chart("pie-chart", category="product"),
        lambda sales: sales.pandas["product"].value_counts(),
        lambda sales: sales.polars["product"].value_counts(sort=True),
    ),
    Case(
        "line chart by day",
        chart("line-chart", x="day", y="price"),
        lambda sales: sales.pandas.groupby("day")["price"].agg(["mean", "min", "max"]),
        lambda sales: (
            sales.polars.group_by("day")
            .agg(mean=pl.col("price").mean(), min=pl.col("price").min(), max=pl.col("price").max())
            .sort("day")
        ),
    ),
    Case(
        "box plot of 20 groups",
        chart("box-plot", column="price", category="city"),
        lambda sales: boxes(sales.pandas),
    ),
    Case(
        "scatter plot",
        chart("scatter-plot", x="x6", y="x7", color="sold"),
        lambda sales: sample(sales.pandas, ["x6", "x7"], 5_000),
    ),
    Case(
        "scatter matrix of 5 columns",
        chart("scatter-matrix", columns=COMPLETE[:5], color="sold"),
        lambda sales: scatter_matrix(sales.pandas),
    ),
    Case(
        "parallel coordinates of 10 columns",
        chart("parallel-coordinates", columns=COMPLETE[:10], color="sold"),
        lambda sales: sample(sales.pandas, COMPLETE[:10], 1_000),
    ),
]

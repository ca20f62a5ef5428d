"""Making, splitting and balancing rows."""

from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from case import Case, node, table
from fitting import fitted, marked, named, trains
from sales import MEASURES, Sales
from sklearn import datasets, model_selection, neighbors, preprocessing

FIRST_FIFTH = pl.int_range(pl.len()).shuffle(1) < pl.len() // 5


def split(name: str, settings: dict[str, Any], pandas: Any, polars: Any) -> Case:
    """The peers only say which rows test, and add that as a column of booleans."""
    return Case(
        f"split {name}",
        lambda sales: node("split", settings, table=table(sales)),
        lambda sales: sales.pandas.assign(test=pandas(sales.pandas)),
        lambda sales: sales.polars.with_columns(test=polars),
    )


def drawn(frame: Any, splitter: Any, **columns: Any) -> Any:
    return marked(
        frame, next(splitter(1, test_size=0.2, random_state=1).split(frame, **columns))[1]
    )


def classes(sales: Sales) -> tuple[Any, Any]:
    """The training rows of the rare class, and of the common one."""
    is_rare = (sales.pandas["sold"] == "yes").to_numpy()
    mask = trains(sales.rows)
    return np.flatnonzero(mask & is_rare), np.flatnonzero(mask & ~is_rare)


def oversample_pandas(sales: Sales) -> Any:
    rare, common = classes(sales)
    copies = np.sort(np.random.default_rng(1).choice(rare, len(common) - len(rare)))
    return pd.concat([sales.pandas, sales.pandas.take(copies)])


def oversample_polars(sales: Sales) -> Any:
    rare = sales.polars.filter(pl.Series(trains(sales.rows)) & (pl.col("sold") == "yes"))
    count = int(trains(sales.rows).sum()) - 2 * len(rare)
    return pl.concat([sales.polars, rare.sample(count, with_replacement=True, seed=1)])


def undersample_pandas(sales: Sales) -> Any:
    rare, common = classes(sales)
    skipped = np.random.default_rng(1).choice(common, len(common) - len(rare), replace=False)
    return sales.pandas.assign(skipped=marked(sales.pandas, skipped))


def smote_sklearn(sales: Sales) -> Any:
    rare, common = classes(sales)
    points = sales.pandas[MEASURES].take(rare).to_numpy()
    scaled = np.nan_to_num(preprocessing.StandardScaler().fit_transform(points))
    near = neighbors.NearestNeighbors(n_jobs=-1).fit(scaled).kneighbors(return_distance=False)
    random = np.random.default_rng(1)
    starts = random.integers(0, len(rare), len(common) - len(rare))
    ends = near[starts, random.integers(0, near.shape[1], len(starts))]
    between = points[starts] + random.random((len(starts), 1)) * (points[ends] - points[starts])
    added = sales.pandas.take(rare[starts]).assign(**named(between, MEASURES))
    return pd.concat([sales.pandas, added])


CASES = [
    Case(
        "generate-data",
        lambda sales: node("generate-data", {"rows": sales.rows, "features": 20, "classes": 5}),
        lambda sales: datasets.make_blobs(sales.rows, 20, centers=5, random_state=1)[0],
    ),
    split(
        "at random",
        {},
        lambda frame: drawn(frame, model_selection.ShuffleSplit),
        FIRST_FIFTH,
    ),
    split(
        "stratified",
        {"stratify": "sold"},
        lambda frame: drawn(
            frame, model_selection.StratifiedShuffleSplit, y=frame["sold"] == "yes"
        ),
        FIRST_FIFTH.over("sold"),
    ),
    split(
        "by group",
        {"group": "customer"},
        lambda frame: frame["customer"].isin(
            frame["customer"].drop_duplicates().sample(frac=0.2, random_state=1)
        ),
        pl.col("customer").is_in(
            pl.col("customer").unique().sample(fraction=0.2, seed=1).implode()
        ),
    ),
    split(
        "by time",
        {"time": "day"},
        lambda frame: frame["day"] >= frame["day"].quantile(0.8),
        pl.col("day") >= pl.col("day").quantile(0.8),
    ),
    Case(
        "set-roles",
        lambda sales: node("set-roles", {"label": "sold", "ignore": ["id"]}, table=table(sales)),
        lambda sales: (sales.pandas.drop(columns=["id", "sold"]), sales.pandas["sold"]),
        lambda sales: (sales.polars.drop("id", "sold"), sales.polars["sold"]),
    ),
    fitted("balance oversample", {}, oversample_pandas, oversample_polars, same_rows=False),
    fitted("balance undersample", {"method": "undersample"}, undersample_pandas),
    fitted("balance smote", {"method": "smote"}, smote_sklearn, same_rows=False),
]

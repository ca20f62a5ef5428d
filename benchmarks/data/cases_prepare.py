"""Splitting, and the steps that are fitted on four fifths of the rows and applied to all.

Each peer is written the fastest way that we know: pandas itself where it can do the job, and
scikit-learn where it cannot. The peers get their training rows as a ready boolean mask.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from case import Case, Node, node, table
from sales import MEASURES, WITH_GAPS, Sales
from sklearn import datasets, feature_selection, metrics, model_selection, neighbors, preprocessing

COMPLETE = [name for name in MEASURES if name not in WITH_GAPS]
SKEWED = MEASURES[2::3]
FEW = COMPLETE[:5]
TEXTS = ["city", "product"]
SMOOTHING = 10
FOLDS = 5


@cache
def trains(rows: int) -> Any:
    return np.random.default_rng(1).permutation(rows) >= rows // 5


def training(sales: Sales, columns: list[str] | str) -> Any:
    return sales.pandas.loc[trains(sales.rows), columns]


def training_polars(sales: Sales, columns: list[str]) -> Any:
    return sales.polars.select(columns).filter(trains(sales.rows))


def replaced(sales: Sales, columns: Any) -> Any:
    return sales.pandas.assign(**columns)


def named(values: Any, names: list[str]) -> dict[str, Any]:
    return dict(zip(names, values.T, strict=True))


def split(name: str, settings: dict[str, Any], pandas: Any, polars: Any) -> Case:
    """The peers only say which rows test, and add that as a column of booleans."""
    return Case(
        f"split {name}",
        lambda sales: node("split", settings, table=table(sales)),
        lambda sales: sales.pandas.assign(test=pandas(sales.pandas)),
        lambda sales: sales.polars.with_columns(test=polars),
    )


def marked(frame: Any, rows: Any) -> Any:
    mask = np.zeros(len(frame), dtype=bool)
    mask[rows] = True
    return mask


def drawn(frame: Any, splitter: Any, **columns: Any) -> Any:
    return marked(
        frame, next(splitter(1, test_size=0.2, random_state=1).split(frame, **columns))[1]
    )


def with_roles(sales: Sales) -> Node:
    parts = node("split", {}, table=table(sales))
    return node("set-roles", {"label": "sold", "ignore": ["id", "customer"]}, table=parts)


def fitted(
    name: str,
    settings: dict[str, Any],
    pandas: Callable[[Sales], object],
    polars: Callable[[Sales], object] | None = None,
    **options: Any,
) -> Case:
    """The first word of the name is the operator."""
    operator = name.split()[0]
    return Case(
        name,
        lambda sales: node(operator, settings, table=with_roles(sales)),
        pandas,
        polars,
        **options,
    )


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


def errors_sklearn(sales: Sales) -> Any:
    actual, predicted = sales.pandas["x6"], sales.pandas["x7"]
    scores = [
        metrics.r2_score,
        metrics.mean_absolute_error,
        metrics.mean_squared_error,
        metrics.mean_absolute_percentage_error,
    ]
    return [score(actual, predicted) for score in scores], np.histogram(actual - predicted, 60)


ALL = pl.all()
FIRST_FIFTH = pl.int_range(pl.len()).shuffle(1) < pl.len() // 5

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
    fitted("encode one-hot", {"columns": ["city"]}, one_hot_pandas, one_hot_polars),
    fitted(
        "encode ordinal", {"method": "ordinal", "columns": TEXTS}, ordinal_pandas, ordinal_polars
    ),
    fitted("encode count", {"method": "count", "columns": TEXTS}, count_pandas, count_polars),
    fitted("encode-target", {"columns": TEXTS}, target_sklearn, target_polars),
    fitted("select-features information", {"columns": COMPLETE}, information_sklearn),
    fitted("select-features f-test", {"method": "f-test", "columns": COMPLETE}, f_test_sklearn),
    fitted(
        "select-features correlation",
        {"method": "correlation", "columns": COMPLETE},
        lambda sales: sales.pandas.drop(columns=twins(np.corrcoef(training(sales, COMPLETE).T))),
        lambda sales: sales.polars.drop(twins(training_polars(sales, COMPLETE).corr())),
    ),
    fitted("balance oversample", {}, oversample_pandas, oversample_polars, same_rows=False),
    fitted("balance undersample", {"method": "undersample"}, undersample_pandas),
    fitted("balance smote", {"method": "smote"}, smote_sklearn, same_rows=False),
    Case(
        "evaluate numbers",
        lambda sales: node("evaluate", {"actual": "x6", "predicted": "x7"}, table=table(sales)),
        errors_sklearn,
    ),
]

"""The fitted steps that scikit-learn lacks, or has only for tables without gaps."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_selection import (
    f_classif,
    f_regression,
    mutual_info_classif,
    mutual_info_regression,
)
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import (
    MinMaxScaler,
    OneHotEncoder,
    QuantileTransformer,
    RobustScaler,
    StandardScaler,
    TargetEncoder,
)

from opflow_common import Step, Wrapper, as_numbers, fresh_name, spell, text_columns


class FillGaps(Step):
    """Texts and booleans have no mean or median, and get their most frequent value."""

    def __init__(
        self,
        method: str,
        indicators: bool = False,
        booleans: Sequence[str] = (),
        dates: Sequence[str] = (),
        values: dict[str, Any] | None = None,
    ) -> None:
        self.method = method
        self.indicators = indicators
        self.booleans = booleans
        self.dates = dates
        self.values = values

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        known = table.dropna(axis=1, how="all")
        by_mode = list(known) if self.method == "mode" else [*text_columns(known), *self.booleans]
        self.fillings_ = self.values or {
            name: cells.mode().min() if name in by_mode else cells.agg(self.method)
            for name, cells in known.items()
        }
        for name in set(self.dates) & set(self.fillings_):
            self.fillings_[name] = (self.fillings_[name] + pd.Timedelta(hours=12)).normalize()
        self.marked_ = [name for name in self.fillings_ if self.indicators and table[name].hasnans]

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        marks = table[self.marked_].isna().astype(int).add_suffix("_missing")
        return table.fillna(self.fillings_).join(marks)


class Clip(Step):
    """Pulls numbers in to limits. A column that hardly varies is left alone."""

    def __init__(
        self, method: str, lower: float = 0.01, upper: float = 0.99, factor: float | None = None
    ) -> None:
        self.method = method
        self.lower = lower
        self.upper = upper
        self.factor = factor

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        table = as_numbers(table)
        if self.method == "quantile":
            low, high, margin = table.quantile(self.lower), table.quantile(self.upper), 0
        elif self.method == "iqr":
            low, high = table.quantile(0.25), table.quantile(0.75)
            margin = (self.factor or 1.5) * (high - low)
        else:
            low, high, margin = table.mean(), table.mean(), (self.factor or 3) * table.std(ddof=0)
        varies = low - margin < high + margin
        self.low_ = (low - margin).where(varies, -np.inf)
        self.high_ = (high + margin).where(varies, np.inf)

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.astype(float).clip(self.low_, self.high_, axis=1)


class Logarithm(Step):
    """ln(x), or ln(x - least + 1) where not all are positive, or else sign(x) ln(1 + |x|)."""

    def __init__(self, signed: bool = False) -> None:
        self.signed = signed

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        self.least_ = as_numbers(table).min().fillna(0)

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        if self.signed:
            return np.sign(table) * np.log1p(table.abs())
        shift = (1 - self.least_).where(self.least_ <= 0, 0)
        shifted = table + shift
        return np.log(shifted.mask(shifted <= 0, self.least_ + shift, axis=1))


class Bins(Step):
    """A number on an edge belongs to the bin above."""

    def __init__(
        self, method: str, bins: int = 5, edges: Sequence[float] = (), as_text: bool = True
    ) -> None:
        self.method = method
        self.bins = bins
        self.edges = edges
        self.as_text = as_text

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        self.edges_ = {name: self.edges_of(cells) for name, cells in as_numbers(table).items()}

    def edges_of(self, cells: pd.Series) -> np.ndarray:
        if self.method == "edges":
            return np.unique(self.edges)
        low, inner = cells.min(), np.arange(1, self.bins)
        if self.method == "width":
            edges = low + inner * ((cells.max() - low) / self.bins)
        else:
            edges = np.array(cells.quantile(inner / self.bins))
            edges[0] = cells[cells > low].min() if edges[0] == low else edges[0]
        return np.unique(edges[edges > low])

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        table = table.copy()
        for name, edges in self.edges_.items():
            places = pd.Series(np.searchsorted(edges, table[name], "right"), table.index)
            bins = places.map(dict(enumerate(range_names(edges)))) if self.as_text else places
            table[name] = bins.where(table[name].notna())
        return table


def range_names(edges: np.ndarray) -> list[str]:
    short = [spell(edge if edge % 1 == 0 else float(f"{edge:.6g}")) for edge in edges]
    ends = short if len(set(short)) == len(short) else [spell(edge) for edge in edges]
    between = [f"{low} to < {high}" for low, high in pairwise(ends)]
    return [f"< {ends[0]}", *between, f"≥ {ends[-1]}"] if ends else ["all"]


class Products(Step):
    """Adds columns such as a*b and a^2."""

    def __init__(self, degree: int, powers: bool = True) -> None:
        self.degree = degree
        self.powers = powers

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        choose = combinations_with_replacement if self.powers else combinations
        products = {}
        for degree in range(2, self.degree + 1):
            for factors in choose(table.columns, degree):
                powers = [f"{name}^{n}" if n > 1 else name for name, n in Counter(factors).items()]
                products["*".join(powers)] = table[list(factors)].to_numpy(float).prod(axis=1)
        return table.join(pd.DataFrame(products, table.index))


def category_name(column: str, category: Any) -> str:
    return f"{column}_missing" if pd.isna(category) else f"{column}_{spell(category)}"


class OneHotOfCommonest(Step):
    """A column of 0 and 1 for each common category, one for all others, and one for gaps."""

    def __init__(self, most: int) -> None:
        self.most = most

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        counts = {name: cells.value_counts().sort_index() for name, cells in table.items()}
        self.kept_ = {name: sorted(rows.nlargest(self.most).index) for name, rows in counts.items()}
        self.used_ = self.flags(table).any()

    def flags(self, table: pd.DataFrame) -> pd.DataFrame:
        flags: dict[str, pd.Series] = {}
        for name, kept in self.kept_.items():
            cells = table[name]
            flags |= {category_name(name, category): cells == category for category in kept}
            flags[fresh_name(f"{name}_other", flags)] = cells.notna() & ~cells.isin(kept)
            flags[fresh_name(f"{name}_missing", flags)] = cells.isna()
        return pd.DataFrame(flags)

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        return self.flags(table).loc[:, self.used_].astype(int)


class Ordinal(Step):
    """Each category's place in an order, by default the sorted one. A new category is a gap."""

    def __init__(self, order: Sequence[str] = ()) -> None:
        self.order = order

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        self.places_ = {}
        for name, cells in table.items():
            order = self.order or map(spell, sorted(cells.dropna().unique()))
            self.places_[name] = {category: place for place, category in enumerate(order)}

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        texts = table.astype(object).map(spell, na_action="ignore")
        return texts.apply(lambda cells: cells.map(self.places_[cells.name]))


class Counts(Step):
    """Each category's number of training rows."""

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        self.counts_ = {name: cells.value_counts() for name, cells in table.items()}

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        counts = table.apply(lambda cells: cells.map(self.counts_[cells.name]))
        return counts.fillna(0).where(table.notna())


class Selector(Step):
    """Keeps the columns that it has chosen."""

    kept_: list[str]

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        return table[[name for name in table if name in self.kept_]]


class DropConstant(Selector):
    def __init__(self, min_variance: float) -> None:
        self.min_variance = min_variance

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        numbers = as_numbers(table)
        varies = (numbers.var(ddof=0) > self.min_variance) & (numbers.nunique() > 1)
        self.kept_ = list(table.columns[varies])


class DropCorrelated(Selector):
    """Drops a column that is too like one to its left that is kept. A gap counts as the mean."""

    def __init__(self, most: float) -> None:
        self.most = most

    def learn(self, table: pd.DataFrame, _: Any) -> None:
        numbers = as_numbers(table)
        too_like = numbers.fillna(numbers.mean()).corr().abs() > self.most
        self.kept_ = []
        for name in table:
            if not too_like.loc[name, self.kept_].any():
                self.kept_.append(name)


class KeepBest(Selector):
    """Judges each column on the rows in which it has a value."""

    def __init__(self, measure: Any, keep: int, random_state: int | None = None) -> None:
        self.measure = measure
        self.keep = keep
        self.random_state = random_state

    def learn(self, table: pd.DataFrame, labels: pd.Series) -> None:
        texts = text_columns(table)
        scores = pd.Series(0.0, table.columns)
        codes = {name: pd.factorize(table[name])[0] for name in texts}
        for name, cells in as_numbers(table.assign(**codes)).items():
            known = cells.notna()
            options = {"discrete_features": name in texts, "random_state": self.random_state}
            options = {} if self.random_state is None else options
            if cells.nunique() > 1:
                score = self.measure(cells[known].to_frame(), labels[known], **options)
                scores[name] = np.ravel(score)[0]
        self.kept_ = list(scores.nlargest(self.keep).index)


class Balanced(Wrapper):
    """Evens out the classes that an estimator is fitted on."""

    def __init__(
        self,
        estimator: Any,
        method: str,
        random_state: int,
        ratio: float = 1.0,
        neighbours: int = 5,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.random_state = random_state
        self.ratio = ratio
        self.neighbours = neighbours

    def fit(self, table: pd.DataFrame, labels: pd.Series, sample_weight: Any = None) -> "Balanced":
        random = np.random.default_rng(self.random_state)
        sizes = labels.value_counts()
        cells, places, pieces = table.to_numpy(float), [], []
        for name, size in sizes.items():
            own = random.permutation(np.flatnonzero(labels == name))
            if self.method == "undersample":
                drawn = own[: round(sizes.min() / self.ratio)]
            else:
                drawn = np.resize(own, max(size, round(self.ratio * sizes.max())))
            piece = cells[drawn]
            if self.method == "smote" and 1 < size < len(drawn):
                piece[size:] = self.invented(cells[own], len(drawn) - size, random)
            places.extend(drawn)
            pieces.append(piece)
        weights = (
            {} if sample_weight is None else {"sample_weight": np.array(sample_weight)[places]}
        )
        rows = pd.DataFrame(np.vstack(pieces), columns=table.columns)
        self.fitted_ = clone(self.estimator).fit(rows, labels.to_numpy()[places], **weights)
        return self

    def invented(self, real: np.ndarray, count: int, random: Any) -> np.ndarray:
        """Rows between each real one in turn and one of its nearest."""
        scaled = np.nan_to_num(StandardScaler().fit_transform(real))
        search = NearestNeighbors(n_neighbors=min(self.neighbours, len(real) - 1)).fit(scaled)
        nearest = search.kneighbors(return_distance=False)
        starts = np.arange(count) % len(real)
        ends = nearest[starts, random.integers(nearest.shape[1], size=count)]
        return real[starts] + random.random((count, 1)) * (real[ends] - real[starts])

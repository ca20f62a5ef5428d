"""What the scripts of all operators may use. A script gets only the names that it needs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import set_config
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.utils import get_tags


def not_exported(node: str) -> pd.DataFrame:
    raise NotImplementedError(f"The node {node!r} is not exported. Put your own code in its place.")


def spell(value: Any) -> str:
    """A value as Opflow writes it: 3 for 3.0, true for True, and times in ISO form."""
    if isinstance(value, pd.Timestamp):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def fresh_name(wanted: str, taken: Any) -> str:
    """The wanted name or, if it is taken, the first free one of name_1, name_2 and so on."""
    names = [wanted, *(f"{wanted}_{number}" for number in range(1, len(taken) + 1))]
    return next(name for name in names if name not in taken)


def text_order(text: str) -> tuple[str, str]:
    return text.lower(), text


def compare_text(cells: pd.Series, text: str) -> pd.Series:
    """Below 0 where a cell sorts before the text, above 0 where after it, and NaN for a gap."""
    other = text_order(text)
    signs = cells.map(
        lambda cell: (text_order(cell) > other) - (text_order(cell) < other), na_action="ignore"
    )
    return signs.astype(float)


def group_numbers(groups: pd.Series) -> np.ndarray:
    """A number for each group. A row without a group is a group of its own."""
    codes = pd.factorize(groups)[0]
    return np.where(codes < 0, -1 - np.arange(len(codes)), codes)


def numeric_columns(booleans: Sequence[str] = ()) -> Callable[[pd.DataFrame], list[str]]:
    """Finds a table's numbers. Booleans with gaps only look like some."""
    return lambda table: [name for name in table.select_dtypes("number") if name not in booleans]


def text_columns(table: pd.DataFrame) -> list[str]:
    return list(table.select_dtypes(exclude=["number", "bool", "datetime"]))


def on_columns(step: Any, columns: Any) -> ColumnTransformer:
    """Applies a step to some columns, and passes the others on."""
    return ColumnTransformer(
        [("step", step, columns)], remainder="passthrough", verbose_feature_names_out=False
    )


def replace_columns(table: pd.DataFrame, old: Any, new: pd.DataFrame) -> pd.DataFrame:
    """Columns that stay keep their places, and the others come last."""
    both = table.drop(columns=old).join(new)
    return both[table.columns.union(new.columns, sort=False).intersection(both.columns)]


def fit_step(
    step: Any,
    table: pd.DataFrame,
    aside: list[str],
    part: str | None = None,
    label: str | None = None,
) -> pd.DataFrame:
    """Fits a step on the training rows and applies it to all, leaving some columns aside."""
    cells = table.drop(columns=aside)
    trains = table[part] == "train" if part else pd.Series(True, table.index)
    if label:
        trains &= table[label].notna()
    pieces = [step.fit_transform(cells[trains], table.loc[trains, label] if label else None)]
    if not trains.all():
        pieces.append(step.transform(cells[~trains]))
    return replace_columns(table, cells.columns, pd.concat(pieces))


def apply_step(step: Any, table: pd.DataFrame) -> pd.DataFrame:
    columns = list(step.feature_names_in_)
    return replace_columns(table, columns, step.transform(table[columns]))


class Step(TransformerMixin, BaseEstimator):
    """A transformer from data frames to data frames."""

    def fit(self, table: pd.DataFrame, labels: Any = None) -> "Step":
        self.feature_names_in_ = table.columns.to_numpy()
        self.learn(table, labels)
        return self

    def learn(self, table: pd.DataFrame, labels: Any) -> None:
        """Keeps what the step needs to know of the training rows."""

    def set_output(self, **_: Any) -> "Step":
        return self


def with_predictions(table: pd.DataFrame, model: Any, cells: pd.DataFrame) -> pd.DataFrame:
    """The table with a model's answers for these features."""
    answers = {"prediction": model.predict(cells)}
    if is_classifier(model):
        probabilities = model.predict_proba(cells)
        predicted = np.searchsorted(model.classes_, answers["prediction"])
        answers["confidence"] = probabilities[np.arange(len(cells)), predicted]
        for name, column in zip(model.classes_, probabilities.T, strict=True):
            answers[f"probability_{spell(name)}"] = column
    named = {fresh_name(name, table.columns): column for name, column in answers.items()}
    return table.join(pd.DataFrame(named, table.index))


def as_numbers(table: pd.DataFrame) -> pd.DataFrame:
    """Times count in days. An infinity is a gap."""
    days = (table.select_dtypes("datetime") - pd.Timestamp(0)) / pd.Timedelta(days=1)
    numbers = table.drop(columns=days.columns).join(days)[table.columns].astype(float)
    return numbers.where(np.isfinite(numbers))


def model_inputs(
    scale: bool = True, fill: bool = True, mark_gaps: bool = True, ignore: Sequence[str] = ()
) -> ColumnTransformer:
    """What Opflow's learners do by themselves: they scale numbers, fill gaps and encode texts."""
    numbers = [FunctionTransformer(as_numbers)]
    if scale:
        numbers.append(StandardScaler())
    if fill:
        numbers.append(SimpleImputer(add_indicator=mark_gaps, keep_empty_features=True))
    # Opflow keeps the 1,000 commonest categories. Here the others share one more column.
    texts = OneHotEncoder(handle_unknown="ignore", sparse_output=False, max_categories=1001)
    return ColumnTransformer(
        [
            ("numbers", make_pipeline(*numbers), lambda t: t.columns.drop(text_columns(t))),
            ("texts", texts, lambda t: [name for name in text_columns(t) if name not in ignore]),
        ]
    )


def row_weights(rows: pd.DataFrame, column: str | None = None, balance: str | None = None) -> Any:
    """Weights with a mean of 1: from a column, and such that a label's classes count alike."""
    weights = rows[column].astype(float) if column else pd.Series(1.0, rows.index)
    if balance:
        weights /= weights.groupby(rows[balance]).transform("sum")
    return (weights / weights.mean()).to_numpy()


class Wrapper(BaseEstimator):
    """An estimator that fits another in its own way, and answers as that does."""

    def predict(self, table: pd.DataFrame) -> np.ndarray:
        return self.fitted_.predict(table)

    def predict_proba(self, table: pd.DataFrame) -> np.ndarray:
        return self.fitted_.predict_proba(table)

    def score(self, table: pd.DataFrame, labels: Any) -> float:
        return self.fitted_.score(table, labels)

    @property
    def classes_(self) -> np.ndarray:
        return self.fitted_.classes_

    def __sklearn_tags__(self) -> Any:
        return get_tags(self.estimator)

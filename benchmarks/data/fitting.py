"""What the cases share whose steps are fitted on four fifths of the rows and applied to all.

Each peer is written the fastest way that we know: pandas itself where it can do the job, and
scikit-learn where it cannot. The peers get their training rows as a ready boolean mask.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from case import Case, Node, node, table
from sales import MEASURES, WITH_GAPS, Sales

COMPLETE = [name for name in MEASURES if name not in WITH_GAPS]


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


def marked(frame: Any, rows: Any) -> Any:
    mask = np.zeros(len(frame), dtype=bool)
    mask[rows] = True
    return mask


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

"""Picking and ordering rows."""

import polars as pl
from case import Case
from queries import on_sales, on_texts

CASES = [
    Case(
        "filter by conditions",
        on_sales(
            "filter",
            conditions=[
                {"column": "price", "test": "greater", "value": "20"},
                {"column": "city", "test": "not-equals", "value": "City 3"},
            ],
        ),
        lambda sales: sales.pandas[(sales.pandas.price > 20) & (sales.pandas.city != "City 3")],
        lambda sales: sales.polars.filter(pl.col("price") > 20, pl.col("city") != "City 3"),
    ),
    Case(
        "sort by a text and a number",
        on_sales("sort", by=[{"column": "city"}, {"column": "price", "descending": True}]),
        lambda sales: sales.pandas.sort_values(["city", "price"], ascending=[True, False]),
        lambda sales: sales.polars.sort(
            "city", "price", descending=[False, True], maintain_order=True
        ),
    ),
    on_texts(
        "sort by unique texts",
        "sort",
        {"by": {"column": "order"}},
        lambda frame: frame.sort_values("order", kind="stable"),
        lambda frame: frame.sort("order", maintain_order=True),
    ),
    Case(
        "sample a tenth",
        on_sales("sample", fraction=0.1),
        lambda sales: sales.pandas.sample(frac=0.1, random_state=1),
        lambda sales: sales.polars.sample(fraction=0.1, seed=1),
    ),
    Case(
        "distinct by two columns",
        on_sales("distinct", columns=["customer", "city"]),
        lambda sales: sales.pandas.drop_duplicates(["customer", "city"]),
        lambda sales: sales.polars.unique(["customer", "city"], keep="first", maintain_order=True),
    ),
    Case(
        "drop-missing",
        on_sales("drop-missing"),
        lambda sales: sales.pandas.dropna(),
        lambda sales: sales.polars.drop_nulls(),
    ),
]

"""What the cases on rows, columns, SQL and databases share."""

from collections.abc import Callable
from functools import cache
from typing import Any

import polars as pl
from case import Case, Node, node, table
from sales import Sales

STORED = ["id", "customer", "city", "product", "quantity", "price", "x0", "x5"]
"""The columns that go to the database and back."""


def on_sales(operator: str, **settings: object) -> Callable[[Sales], Node]:
    return lambda sales: node(operator, settings, table=table(sales))


def selected(sales: Sales, columns: list[str]) -> Node:
    return node("select", {"columns": columns}, table=table(sales))


@cache
def side_table(sales: Sales, name: str) -> tuple[Node, Any, Any]:
    """A further table, as Opflow, pandas and Polars hold it."""
    frame = {
        "products": lambda: (
            sales.polars.group_by("product").agg(cost=pl.col("price").mean()).sort("product")
        ),
        "returns": lambda: sales.polars.select("id", refund="price").sample(
            fraction=0.5, shuffle=True, seed=1
        ),
        "texts": lambda: sales.polars.select(
            amount=pl.col("x5").cast(pl.String),
            order=pl.format("order {} of {}", "customer", "id"),
        ),
    }[name]()
    path = sales.file(f"{name}.csv", frame.write_csv)
    types = {"amount": "text"} if name == "texts" else {}
    return node("read-file", {"path": str(path), "types": types}), frame.to_pandas(), frame


def on_texts(
    name: str,
    operator: str,
    settings: dict[str, object],
    pandas: Callable[[Any], object],
    polars: Callable[[Any], object],
) -> Case:
    return Case(
        name,
        lambda sales: node(operator, settings, table=side_table(sales, "texts")[0]),
        lambda sales: pandas(side_table(sales, "texts")[1]),
        lambda sales: polars(side_table(sales, "texts")[2]),
        setup=lambda sales: side_table(sales, "texts"),
    )

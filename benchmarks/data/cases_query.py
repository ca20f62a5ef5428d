"""Rows and columns, formulas, SQL and databases."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from case import Case, Node, node, table
from sales import MEASURES, Sales

STORED = ["id", "customer", "city", "product", "quantity", "price", "x0", "x5"]
"""The columns that go to the database and back."""


def on_sales(operator: str, **settings: object) -> Callable[[Sales], Node]:
    return lambda sales: node(operator, settings, table=table(sales))


def selected(sales: Sales, columns: list[str]) -> Node:
    return node("select", {"columns": columns}, table=table(sales))


def summaries(*pairs: tuple[str, str]) -> list[dict[str, str]]:
    return [{"column": column, "statistic": statistic} for column, statistic in pairs]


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


def join(name: str, other: str, key: str, kind: str) -> Case:
    return Case(
        name,
        lambda sales: node(
            "join", {"on": key, "kind": kind}, table=table(sales), right=side_table(sales, other)[0]
        ),
        lambda sales: sales.pandas.merge(side_table(sales, other)[1], on=key, how=kind),
        lambda sales: sales.polars.join(
            side_table(sales, other)[2], on=key, how=kind, maintain_order="left"
        ),
        setup=lambda sales: side_table(sales, other),
    )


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


def in_sqlite(path: Path, job: Callable[[sqlite3.Connection], object]) -> object:
    with closing(sqlite3.connect(path)) as connection:
        return job(connection)


def write_sqlite(sales: Sales, path: Path) -> object:
    return in_sqlite(
        path, lambda to: sales.pandas[STORED].to_sql("sales", to, index=False, if_exists="replace")
    )


def stored(sales: Sales) -> Path:
    return sales.file("sales.db", lambda path: write_sqlite(sales, path))


ROWS = [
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

COMBINING = [
    Case(
        "aggregate by product",
        on_sales(
            "aggregate",
            groupBy="product",
            summaries=summaries(("price", "mean"), ("quantity", "sum"), ("x0", "max")),
        ),
        lambda sales: sales.pandas.groupby("product").agg(
            a=("price", "mean"), b=("quantity", "sum"), c=("x0", "max"), rows=("id", "size")
        ),
        lambda sales: (
            sales.polars.group_by("product")
            .agg(pl.mean("price"), pl.sum("quantity"), pl.max("x0"), pl.len())
            .sort("product")
        ),
    ),
    Case(
        "aggregate groups of ten",
        on_sales(
            "aggregate",
            groupBy="customer",
            summaries=summaries(("price", "median"), ("city", "distinct")),
        ),
        lambda sales: sales.pandas.groupby("customer").agg(
            a=("price", "median"), b=("city", "nunique"), rows=("id", "size")
        ),
        lambda sales: (
            sales.polars.group_by("customer")
            .agg(pl.median("price"), pl.n_unique("city"), pl.len())
            .sort("customer")
        ),
    ),
    join("join to look up a text", "products", "product", "left"),
    join("join two large tables", "returns", "id", "inner"),
    Case(
        "union",
        lambda sales: node("union", {}, table=[table(sales), table(sales)]),
        lambda sales: pd.concat([sales.pandas, sales.pandas], ignore_index=True),
        lambda sales: pl.concat([sales.polars, sales.polars]),
    ),
    Case(
        "pivot",
        on_sales("pivot", groupBy="product", column="city", values="price", statistic="mean"),
        lambda sales: sales.pandas.pivot_table("price", index="product", columns="city"),
        lambda sales: sales.polars.pivot(
            "city", index="product", values="price", aggregate_function="mean"
        ).sort("product"),
    ),
    Case(
        "unpivot five columns",
        lambda sales: node(
            "unpivot",
            {"columns": MEASURES[:5]},
            table=selected(sales, ["id", "city", *MEASURES[:5]]),
        ),
        lambda sales: sales.pandas.melt(["id", "city"], MEASURES[:5]),
        lambda sales: sales.polars.unpivot(MEASURES[:5], index=["id", "city"]),
    ),
]

COLUMNS = [
    Case(
        "select",
        on_sales("select", columns=STORED),
        lambda sales: sales.pandas[STORED],
        lambda sales: sales.polars.select(STORED),
    ),
    Case(
        "rename",
        on_sales("rename", names={"price": "cost"}),
        lambda sales: sales.pandas.rename(columns={"price": "cost"}),
        lambda sales: sales.polars.rename({"price": "cost"}),
    ),
    Case(
        "reorder",
        on_sales("reorder", columns="price"),
        lambda sales: sales.pandas[["price", *sales.pandas.columns.drop("price")]],
        lambda sales: sales.polars.select("price", pl.exclude("price")),
    ),
    on_texts(
        "convert-type text to number",
        "convert-type",
        {"columns": "amount", "type": "number"},
        lambda frame: frame.astype({"amount": float}),
        lambda frame: frame.cast({"amount": pl.Float64}),
    ),
    Case(
        "replace-values",
        on_sales(
            "replace-values",
            columns="city",
            replacements=[{"find": "City 1", "with": "Oslo"}, {"find": "City 2", "with": "Rome"}],
        ),
        lambda sales: sales.pandas.replace({"city": {"City 1": "Oslo", "City 2": "Rome"}}),
        lambda sales: sales.polars.with_columns(
            pl.col("city").replace({"City 1": "Oslo", "City 2": "Rome"})
        ),
    ),
    Case(
        "date-parts",
        on_sales("date-parts", columns="day", parts=["year", "month", "weekday"]),
        lambda sales: sales.pandas.assign(
            year=(day := sales.pandas.day.dt).year, month=day.month, weekday=day.weekday
        ),
        lambda sales: sales.polars.with_columns(
            year=(day := pl.col("day").dt).year(), month=day.month(), weekday=day.weekday()
        ),
    ),
    Case(
        "if-then",
        on_sales(
            "if-then",
            rules=[
                {"conditions": {"column": "price", "test": "less", "value": limit}, "then": name}
                for limit, name in [("10", "low"), ("30", "middle")]
            ],
            otherwise="high",
        ),
        lambda sales: sales.pandas.assign(
            result=np.select(
                [sales.pandas.price < 10, sales.pandas.price < 30], ["low", "middle"], "high"
            )
        ),
        lambda sales: sales.polars.with_columns(
            result=pl.when(pl.col("price") < 10)
            .then(pl.lit("low"))
            .when(pl.col("price") < 30)
            .then(pl.lit("middle"))
            .otherwise(pl.lit("high"))
        ),
    ),
]

SQL = [
    Case(
        "formula of numbers",
        on_sales("formula", expression="price * quantity / x5 + ln(x2)"),
        lambda sales: sales.pandas.assign(
            result=lambda rows: rows.price * rows.quantity / rows.x5 + np.log(rows.x2)
        ),
        lambda sales: sales.polars.with_columns(
            result=pl.col("price") * pl.col("quantity") / pl.col("x5") + pl.col("x2").log()
        ),
    ),
    Case(
        "formula of one text",
        on_sales("formula", expression="upper(product)"),
        lambda sales: sales.pandas.assign(result=sales.pandas["product"].str.upper()),
        lambda sales: sales.polars.with_columns(result=pl.col("product").str.to_uppercase()),
    ),
    Case(
        "formula of two texts",
        on_sales("formula", expression="city || '/' || product"),
        lambda sales: sales.pandas.assign(result=sales.pandas.city + "/" + sales.pandas["product"]),
        lambda sales: sales.polars.with_columns(result=pl.col("city") + "/" + pl.col("product")),
    ),
    Case(
        "sql to filter and group",
        on_sales(
            "sql",
            query="SELECT city, avg(price) FROM input WHERE quantity > 5 GROUP BY 1 ORDER BY 1",
        ),
        lambda sales: (
            sales.pandas.loc[sales.pandas.quantity > 5, ["city", "price"]].groupby("city").mean()
        ),
        lambda sales: sales.polars.sql(
            "SELECT city, avg(price) FROM self WHERE quantity > 5 GROUP BY 1 ORDER BY 1"
        ),
    ),
    Case(
        "sql to keep half the rows",
        on_sales("sql", query="SELECT * FROM input WHERE price > 20"),
        lambda sales: sales.pandas[sales.pandas.price > 20],
        lambda sales: sales.polars.sql("SELECT * FROM self WHERE price > 20"),
    ),
]

DATABASES = [
    Case(
        "read-database from SQLite",
        lambda sales: node(
            "read-database", {"system": "sqlite", "file": str(stored(sales)), "table": "sales"}
        ),
        lambda sales: in_sqlite(stored(sales), lambda db: pd.read_sql("SELECT * FROM sales", db)),
        lambda sales: in_sqlite(
            stored(sales), lambda db: pl.read_database("SELECT * FROM sales", db)
        ),
        setup=stored,
    ),
    Case(
        "write-database to SQLite",
        lambda sales: node(
            "write-database",
            {
                "system": "sqlite",
                "file": str(sales.folder / "opflow.db"),
                "table": "sales",
                "ifExists": "replace-table",
            },
            table=selected(sales, STORED),
        ),
        lambda sales: write_sqlite(sales, sales.folder / "pandas.db"),
    ),
]

CASES = ROWS + COMBINING + COLUMNS + SQL + DATABASES

"""Summarising, joining and reshaping tables."""

import pandas as pd
import polars as pl
from case import Case, node, table
from queries import on_sales, selected, side_table
from sales import MEASURES


def summaries(*pairs: tuple[str, str]) -> list[dict[str, str]]:
    return [{"column": column, "statistic": statistic} for column, statistic in pairs]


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


CASES = [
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

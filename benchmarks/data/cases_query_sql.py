"""Formulas and queries."""

import numpy as np
import polars as pl
from case import Case
from queries import on_sales

CASES = [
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

"""Picking and changing columns."""

import numpy as np
import polars as pl
from case import Case
from queries import STORED, on_sales, on_texts

CASES = [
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

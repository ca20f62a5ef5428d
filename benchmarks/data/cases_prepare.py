"""Splitting, and the steps that are fitted on training rows."""

import numpy as np
import polars as pl
from case import Case, node, table

CASES = [
    Case(
        "split at random",
        lambda sales: node("split", {"test": 0.2}, table=table(sales)),
        lambda sales: sales.pandas.assign(
            part=np.where(
                np.random.default_rng(1).permutation(sales.rows) < sales.rows // 5, "test", "train"
            )
        ),
        lambda sales: sales.polars.with_columns(
            part=pl.when(pl.int_range(pl.len()).shuffle(1) < sales.rows // 5)
            .then(pl.lit("test"))
            .otherwise(pl.lit("train"))
        ),
    ),
]

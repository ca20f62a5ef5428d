"""The table that the cases work on: seeded, made-up sales, in 29 columns if its shape is plain."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from shapes import CHOSEN, Shape


def measures_of(shape: Shape) -> list[str]:
    return [f"x{index}" for index in range(shape.measures)]


MEASURES = measures_of(CHOSEN)
"""Numbers with four decimals. They are bell-shaped, except that every third is skewed."""

WITH_GAPS = MEASURES[:5]
"""In these, one cell in twenty is empty."""


class Sales:
    """The table at one size, as each tool holds it.

    Besides the MEASURES it has id (unique), customer (ten rows each), day (a date), city
    (20 texts), product (as many texts as the shape says), quantity (1 to 20), price, and sold
    (yes in a fifth).
    """

    def __init__(self, rows: int, folder: Path, shape: Shape = CHOSEN) -> None:
        self.rows = rows
        self.shape = shape
        self.folder = folder / f"{shape.name}-{rows}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def file(self, name: str, write: Callable[[Path], object]) -> Path:
        """A file that is written once, and kept for later runs."""
        path = self.folder / name
        if not path.exists():
            partial = path.with_name(f"partial-{name}")
            write(partial)
            partial.rename(path)
        return path

    @cached_property
    def parquet(self) -> Path:
        return self.file(
            "sales.parquet", lambda path: make(self.rows, self.shape).write_parquet(path)
        )

    @cached_property
    def csv(self) -> Path:
        return self.file("sales.csv", self.polars.write_csv)

    @cached_property
    def polars(self) -> Any:
        return pl.read_parquet(self.parquet).rechunk()

    @cached_property
    def pandas(self) -> Any:
        frame = pd.read_parquet(self.parquet, to_pandas_kwargs={"date_as_object": False})
        return frame.copy()  # Gathers the columns into blocks, which pandas works on fastest.


def product_names(shape: Shape) -> Any:
    random = np.random.default_rng(8)
    words = ["sturdy", "oak", "table,", "with", "café", '"classic"', "legs", "and", "a", "drawer."]
    return pl.Series(
        " ".join([f"Product {index}", *random.choice(words, shape.product_words)])
        for index in range(shape.products)
    )


def make(rows: int, shape: Shape) -> Any:
    random = np.random.default_rng(7)
    measures = {
        name: (random.lognormal(2, 1, rows) if index % 3 == 2 else random.normal(50, 15, rows))
        for index, name in enumerate(measures_of(shape))
    }
    interest = measures["x6"] + measures["x7"] + random.normal(0, 15, rows)
    for name in WITH_GAPS:
        measures[name][random.random(rows) < 0.05] = np.nan
    columns = {
        "id": np.arange(rows),
        "customer": random.integers(0, max(1, rows // 10), rows),
        "day": np.datetime64("2020-01-01") + random.integers(0, 1_500, rows),
        "city": random.choice([f"City {index}" for index in range(20)], rows),
        "product": product_names(shape).gather(random.choice(shape.products, rows)),
        "quantity": random.integers(1, 21, rows),
        "price": random.lognormal(3, 0.7, rows).round(2),
        "sold": np.where(interest > np.quantile(interest, 0.8), "yes", "no"),
        **{name: values.round(4) for name, values in measures.items()},
    }
    return pl.DataFrame(columns, nan_to_null=True)

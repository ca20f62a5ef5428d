"""Reading and writing a SQLite file."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pandas as pd
import polars as pl
from case import Case, node
from queries import STORED, selected
from sales import Sales


def in_sqlite(path: Path, job: Callable[[sqlite3.Connection], object]) -> object:
    with closing(sqlite3.connect(path)) as connection:
        return job(connection)


def write_sqlite(sales: Sales, path: Path) -> object:
    return in_sqlite(
        path, lambda to: sales.pandas[STORED].to_sql("sales", to, index=False, if_exists="replace")
    )


def stored(sales: Sales) -> Path:
    return sales.file("sales.db", lambda path: write_sqlite(sales, path))


CASES = [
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

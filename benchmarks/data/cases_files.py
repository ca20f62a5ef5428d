"""Reading and writing files."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
import polars as pl
from case import Case, Node, node, table
from sales import MEASURES, Sales

SHEET_ROWS = 420_000 // len(MEASURES)
"""pandas takes minutes for a larger sheet."""


def gzipped(sales: Sales) -> Path:
    options = {"method": "gzip", "compresslevel": 1}
    return sales.file(
        "sales.csv.gz", lambda path: sales.pandas.to_csv(path, index=False, compression=options)
    )


def german(sales: Sales) -> Path:
    """As a German spreadsheet saves it: semicolons, decimal commas and Windows-1252."""

    def write(path: Path) -> None:
        frame = sales.polars.with_columns(pl.col("city").str.replace("City", "Köln"))
        path.write_bytes(frame.write_csv(separator=";", decimal_comma=True).encode("cp1252"))

    return sales.file("german.csv", write)


def json_list(sales: Sales) -> Path:
    return sales.file("sales.json", sales.polars.write_json)


def json_lines(sales: Sales) -> Path:
    return sales.file("sales.jsonl", sales.polars.write_ndjson)


def sheet(sales: Sales) -> Path:
    return sales.file("sales.xlsx", sales.polars.write_excel)


def read(
    name: str,
    file: Callable[[Sales], Path],
    pandas: Callable[[Path], object],
    polars: Callable[[Path], object] | None,
    max_rows: int | None = None,
) -> Case:
    return Case(
        f"read-file {name}",
        lambda sales: node("read-file", {"path": str(file(sales))}),
        lambda sales: pandas(file(sales)),
        (lambda sales: polars(file(sales))) if polars else None,
        setup=file,
        max_rows=max_rows,
    )


def write(
    ending: str,
    pandas: Callable[[Sales, Path], object],
    polars: Callable[[Sales, Path], object],
    max_rows: int | None = None,
) -> Case:
    def target(sales: Sales) -> Path:
        return sales.folder / f"written.{ending}"

    def opflow(sales: Sales) -> Node:
        return node("write-file", {"path": str(target(sales))}, table=table(sales))

    return Case(
        f"write-file {ending}",
        opflow,
        lambda sales: pandas(sales, target(sales)),
        lambda sales: polars(sales, target(sales)),
        max_rows=max_rows,
        same_rows=False,
    )


CASES = [
    read("csv", lambda sales: sales.csv, pd.read_csv, pl.read_csv),
    read("csv.gz", gzipped, pd.read_csv, pl.read_csv),
    read(
        "csv, Windows-1252",
        german,
        lambda path: pd.read_csv(path, sep=";", decimal=",", encoding="cp1252"),
        lambda path: pl.read_csv(path, separator=";", decimal_comma=True, encoding="cp1252"),
    ),
    read("json", json_list, pd.read_json, pl.read_json),
    read("jsonl", json_lines, lambda path: pd.read_json(path, lines=True), pl.read_ndjson),
    read("parquet", lambda sales: sales.parquet, pd.read_parquet, pl.read_parquet),
    read("xlsx", sheet, pd.read_excel, None, SHEET_ROWS),
    write(
        "csv",
        lambda sales, path: sales.pandas.to_csv(path, index=False),
        lambda sales, path: sales.polars.write_csv(path),
    ),
    write(
        "json",
        lambda sales, path: sales.pandas.to_json(path, orient="records", date_format="iso"),
        lambda sales, path: sales.polars.write_json(path),
    ),
    write(
        "parquet",
        lambda sales, path: sales.pandas.to_parquet(path),
        lambda sales, path: sales.polars.write_parquet(path),
    ),
    write(
        "xlsx",
        lambda sales, path: sales.pandas.to_excel(path, index=False),
        lambda sales, path: sales.polars.write_excel(path),
        SHEET_ROWS,
    ),
]

"""Reads and writes files and databases, and turns texts into values."""

import csv
import gzip
import json
import os
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from glob import glob
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psycopg

from opflow_common import spell


def to_text(cells: pd.Series) -> pd.Series:
    return cells.astype(object).map(spell, na_action="ignore").astype("str")


def tidy(cells: pd.Series) -> pd.Series:
    """Without spaces around it, and with one spelling for accents and for spaces."""
    return cells.str.replace("[\u00a0\u202f]", " ", regex=True).str.strip().str.normalize("NFC")


def without_guards(cells: pd.Series) -> pd.Series:
    """Takes away the apostrophe that keeps a spreadsheet from running a text."""
    return cells.str.replace(r"^'([' ]*[-+=@\t\r])", r"\1", regex=True)


def to_number(cells: pd.Series, decimal: str = ".") -> pd.Series:
    """Reads numbers such as $1,234.50, (63.75) and 12%."""
    digits = cells.str.replace(f"[^0-9{decimal}]", "", regex=True).str.replace(decimal, ".")
    size = digits.astype(float) / np.where(cells.str.contains("%"), 100, 1)
    return size.mask(cells.str.contains("[-−(]"), -size)


def to_integer(cells: pd.Series, rounding: str = "none", coerce: bool = False) -> pd.Series:
    numbers = cells.astype(float)
    whole = {
        "none": numbers.where(numbers % 1 == 0),
        "nearest": np.sign(numbers) * (np.floor(numbers.abs()) + (numbers.abs() % 1 >= 0.5)),
        "down": np.floor(numbers),
        "up": np.ceil(numbers),
    }[rounding]
    return complete(cells, whole.where(np.isfinite(whole)), coerce, int)


def to_boolean(cells: pd.Series, coerce: bool = False) -> pd.Series:
    truths = dict.fromkeys(["true", "yes", "y", "t", "1", "是"], 1.0)
    truths |= dict.fromkeys(["false", "no", "n", "f", "0", "否"], 0.0)
    return complete(cells, to_text(cells).str.strip().str.lower().map(truths), coerce, bool)


def complete(old: pd.Series, new: pd.Series, coerce: bool, dtype: type) -> pd.Series:
    """Refuses a conversion that has lost a value. With gaps, the result must stay a float."""
    lost = old[old.notna() & new.isna()]
    if len(lost) and not coerce:
        raise ValueError(f"{lost.iloc[0]!r} in {old.name!r} cannot be converted")
    return new.astype(float if new.hasnans else dtype)


def plain_types(table: pd.DataFrame) -> pd.DataFrame:
    """NumPy's types, in which integers and booleans with gaps are floats, and times in UTC."""

    def plain(cells: pd.Series) -> pd.Series:
        kind = pd.api.types.infer_dtype(cells)
        if kind in ("date", "datetime", "datetime64"):
            return pd.to_datetime(cells, utc=True).dt.tz_localize(None)
        if kind in ("integer", "boolean") and not cells.hasnans:
            return cells.astype("int64" if kind == "integer" else bool)
        if kind in ("integer", "boolean", "floating", "decimal"):
            return cells.astype(float)
        return to_text(cells)

    return pd.DataFrame({name: plain(cells) for name, cells in table.items()})


def with_types(
    table: pd.DataFrame,
    integers: Sequence[str] = (),
    booleans: Sequence[str] = (),
    dates: Sequence[str] = (),
) -> pd.DataFrame:
    """Gives columns the types that pandas loses where there are gaps, or lacks."""
    table = table.astype(dict.fromkeys(integers, "Int64") | dict.fromkeys(booleans, "boolean"))
    for name in dates:
        table[name] = table[name].dt.date.astype(object).where(table[name].notna(), None)
    return table


def read_parquet(path: Path) -> pd.DataFrame:
    return plain_types(pd.read_parquet(path).reset_index(drop=True))


def read_json(
    path: Path,
    texts: list[str],
    missing: list[str],
    keys: Sequence[str] = (),
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Reads a list of objects, one object to a line, or a data frame's columns."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    text = content.decode(encoding).removeprefix("\ufeff")
    try:
        records = json.loads(text)
    except json.JSONDecodeError:
        records = [json.loads(line) for line in text.split("\n") if line.strip()]
    for key in keys:
        records = records[key]
    if isinstance(records, dict) and {"columns", "data"} <= records.keys():
        table = pd.DataFrame(records["data"], columns=records["columns"])
    elif isinstance(records, dict):
        table = pd.DataFrame(records).reset_index(drop=True)
    else:
        table = pd.json_normalize(records)
    table = table.mask(table.isin(missing))
    for name in table:
        table[name] = to_text(table[name]) if name in texts else pd.to_numeric(table[name])
    return table


def read_query(
    connection: Any, query: str, numbers: Sequence[str] = (), times: Sequence[str] = ()
) -> pd.DataFrame:
    with closing(connection):
        cursor = connection.execute(query)
        table = pd.DataFrame(cursor.fetchall(), columns=[one[0] for one in cursor.description])
    for name in times:
        table[name] = pd.to_datetime(table[name], format="ISO8601", utc=True)
    return plain_types(table.astype(dict.fromkeys(numbers, float)))


def write_text(
    table: pd.DataFrame,
    path: Path,
    separator: str = ",",
    guards: bool = True,
    mark: bool | None = None,
) -> None:
    """Guards texts that a spreadsheet would run, and marks UTF-8 where Excel needs to know."""

    def written(cell: Any) -> Any:
        if isinstance(cell, pd.Timestamp):
            return cell.isoformat()
        runs = isinstance(cell, str) and re.match(r"[' ]*(?![-+][\d.,]*$|[=@]$)[-+=@\t\r]", cell)
        return "'" + cell if runs and guards else cell

    rows = [[written(cell) for cell in row] for row in table.astype(object).to_numpy()]
    table = pd.DataFrame(rows, columns=table.columns.map(written), dtype=object)
    mark = not table.to_csv().isascii() if mark is None else mark
    table.to_csv(path, sep=separator, index=False, encoding="utf-8-sig" if mark else "utf-8")


def write_json(table: pd.DataFrame, path: Path, lines: bool = False) -> None:
    records = table.astype(object).where(table.notna(), None).to_dict("records")
    rows = [json.dumps(row, ensure_ascii=False, default=lambda t: t.isoformat()) for row in records]
    text = "\n".join(rows) if lines else "[" + ",\n".join(rows) + "]"
    content = (text + "\n").encode()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)


def write_sheet(table: pd.DataFrame, path: Path, sheet: str) -> None:
    as_text = {"options": {"strings_to_formulas": False, "strings_to_urls": False}}
    table.to_excel(path, sheet_name=sheet, index=False, engine="xlsxwriter", engine_kwargs=as_text)

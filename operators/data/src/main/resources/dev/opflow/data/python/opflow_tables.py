"""Row and column operators, where pandas alone would treat gaps or order in another way."""

import contextlib
import re
from typing import Any

import duckdb
import numpy as np
import pandas as pd

from opflow_common import fresh_name, spell, text_order
from opflow_files import plain_types


def run_sql(query: str, **tables: pd.DataFrame) -> pd.DataFrame:
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("SET TimeZone = 'UTC'")
        # DuckDB 1 has no such setting, and always gives NULL.
        with contextlib.suppress(duckdb.CatalogException):
            connection.execute("SET error_on_division_by_zero = false")
        for name, table in tables.items():
            connection.register(name, table)
        return plain_types(connection.execute(query).df())


def run_sql_on_parts(query: str, part: str, **tables: pd.DataFrame) -> pd.DataFrame:
    """Runs on each part of the split alone, so that no test row affects a training row."""
    results = []
    for name in ["train", "validation", "test"]:
        share = {key: t[t[part] == name] if part in t else t for key, t in tables.items()}
        if any(part in table and len(table) for table in share.values()):
            results.append(run_sql(query, **share).assign(**{part: name}))
    return pd.concat(results, ignore_index=True)


def evaluate_sql(table: pd.DataFrame, expression: str) -> pd.Series:
    """An SQL expression's value for each row. An infinite one is missing."""
    cells = run_sql(f"SELECT ({expression}\n) AS value FROM input", input=table)["value"]
    return cells.mask(cells.isin([np.inf, -np.inf])).set_axis(table.index)


def first_case(cases: list[tuple[pd.Series, Any]], otherwise: Any) -> pd.Series:
    """For each row, the value of the first case whose test it passes."""
    picked = pd.Series(otherwise, cases[0][0].index).astype(object)
    for test, value in reversed(cases):
        picked = picked.mask(test, pd.Series(value, test.index).astype(object))
    return plain_types(picked.infer_objects().to_frame()).squeeze(axis=1)


def replace_text(
    cells: pd.Series, new: dict[str, str], pieces: bool = False, ignore_case: bool = False
) -> pd.Series:
    """No result is replaced again. The empty text stands for a gap."""
    fold = str.lower if ignore_case else str
    table = {fold(old): text for old, text in reversed(new.items())}
    any_piece = re.compile("|".join(re.escape(old) for old in new if old), re.I * ignore_case)

    def replaced(text: str) -> str:
        if pieces and text:
            return any_piece.sub(lambda old: old[0] and table[fold(old[0])], text)
        return table.get(fold(text), text)

    return cells.fillna("").map(replaced).astype("str").replace("", np.nan)


def sort_key(cells: pd.Series) -> pd.Series:
    """Text is sorted without regard to case."""
    if pd.api.types.infer_dtype(cells) != "string":
        return cells
    order = sorted(cells.dropna().unique(), key=text_order)
    return cells.map({text: place for place, text in enumerate(order)})


def sample_rows(
    table: pd.DataFrame,
    size: float,
    method: str,
    random_state: int,
    part: str | None = None,
    stratify: str | None = None,
) -> pd.DataFrame:
    """Keeps a number of rows (an int) or a share (a float) of each part, in their order."""
    kept = []
    for _, rows in table.groupby(part) if part else [(None, table)]:
        count = size if isinstance(size, int) else max(1, int(size * len(rows) + 0.5))
        if method == "random":
            rows = rows.sample(frac=1, random_state=random_state)
        rows = rows[::-1] if method == "last" else rows
        strata = rows.groupby(stratify or np.zeros(len(rows)), dropna=False)
        progress = (strata.cumcount() + 0.5) / strata.transform("size")
        kept.extend(progress.sort_values(kind="stable").index[:count])
    return table[table.index.isin(kept)]


def total(cells: pd.Series) -> Any:
    return cells.sum(min_count=1)


def least(cells: pd.Series) -> Any:
    return cells[sort_key(cells).idxmin()] if cells.count() else cells.min()


def greatest(cells: pd.Series) -> Any:
    return cells[sort_key(cells).idxmax()] if cells.count() else cells.max()


def commonest(cells: pd.Series) -> Any:
    """Of equally common values, the first."""
    return cells.value_counts(sort=False).idxmax() if cells.count() else cells.min()


def gap_count(cells: pd.Series) -> int:
    return int(cells.isna().sum())


def summarise(
    table: pd.DataFrame, keys: list[str], summaries: dict[str, Any], part: str | None = None
) -> pd.DataFrame:
    """A row for each group, with a (column, statistic) for each name. A gap is a group too."""
    groups = table.groupby(keys or np.zeros(len(table)), dropna=False)
    result = pd.DataFrame(
        {name: groups[cells].agg(how) for name, (cells, how) in summaries.items()}
    )
    result = result.reindex(groups.size().index).reset_index(drop=not keys)
    parts = {"train": 0, "validation": 1, "test": 2}
    return result.sort_values(
        keys,
        key=lambda key: key.map(parts) if key.name == part else sort_key(key),
        ignore_index=True,
    )


def pivot(
    table: pd.DataFrame,
    keys: list[str],
    column: str,
    cells: Any,
    empty: int | None = None,
    prefix: str = "",
    part: str | None = None,
) -> pd.DataFrame:
    """A row for each group, and a column for each value of another column."""
    result = summarise(table, keys, {}, part)
    figure = fresh_name("figure", table.columns)
    for value in summarise(table, [column], {})[column]:
        rows = table[table[column].isna() if pd.isna(value) else table[column] == value]
        figures = summarise(rows, keys, {figure: cells})
        placed = (result[keys].merge(figures, "left") if keys else figures)[figure]
        name = fresh_name(
            prefix + ("(missing)" if pd.isna(value) else spell(value)), result.columns
        )
        result[name] = placed if empty is None else placed.fillna(empty).astype(int)
    return result


def join(
    left: pd.DataFrame,
    right: pd.DataFrame,
    keys: dict[str, str],
    kind: str,
    renamed: dict[str, str] | None = None,
) -> pd.DataFrame:
    """Keeps the left rows in order. Unlike in pandas' merge, a missing key matches nothing."""
    others = right.drop(columns=list(keys.values())).rename(columns=renamed or {})
    right_keys = right[list(keys.values())].set_axis(list(keys), axis=1)

    def matched(rows: pd.DataFrame, among: pd.DataFrame) -> np.ndarray:
        known = pd.MultiIndex.from_frame(among[list(keys)].dropna())
        return pd.MultiIndex.from_frame(rows[list(keys)]).isin(known)

    if kind in ("semi", "anti"):
        return left[matched(left, right_keys) == (kind == "semi")]
    right = right_keys.join(others)
    kept = left if kind in ("left", "full") else left[matched(left, right)]
    joined = kept.merge(right.dropna(subset=list(keys)), "left", on=list(keys))
    if kind in ("right", "full"):
        return pd.concat([joined, right[~matched(right, left)]], ignore_index=True)
    return joined

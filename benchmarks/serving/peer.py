"""What a user would write in Python to score a file.

Usage: peer.py pandas|polars MODEL INPUT OUTPUT
"""

import sys
from typing import Any

import joblib


def add_ratio(rows: Any) -> Any:
    return rows.assign(ratio=rows["x0"] / rows["x1"])


def predictions(pipeline: Any, rows: Any) -> dict[str, Any]:
    shares = pipeline.predict_proba(rows)
    return {
        "prediction": pipeline.classes_[shares.argmax(axis=1)],
        "confidence": shares.max(axis=1),
    } | {f"probability_{name}": shares[:, index] for index, name in enumerate(pipeline.classes_)}


def score_file(library: str, model: str, source: str, target: str) -> None:
    pipeline = joblib.load(model)
    if library == "pandas":
        import pandas as pd

        rows = pd.read_csv(source)
        rows.assign(**predictions(pipeline, rows)).to_csv(target, index=False)
    else:
        import polars as pl

        table = pl.read_csv(source)
        added = predictions(pipeline, table.to_pandas())
        table.hstack([pl.Series(name, cells) for name, cells in added.items()]).write_csv(target)


if __name__ == "__main__":
    score_file(*sys.argv[1:])

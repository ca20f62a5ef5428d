"""Scores the auto preset on 13 public data sets, beside the recorded errors of three peers.

Usage: python benchmarks/mlp/accuracy.py FOLDER

The folder holds the files that public-data.json names, unless they are in flows/data.
"""

import hashlib
import json
import math
import os
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any

import polars as pl
from cases import ROOT
from warm import output_of
from whole import chain, run_flow_command, save_flow

PEERS = ["scikit-learn MLP", "Boosted trees", "RealMLP-TD-S"]

# Keeps a ratio of two tiny errors from deciding the mean.
FLOOR = 0.01


def load(entry: dict[str, Any], folder: Path) -> pl.DataFrame:
    shipped = ROOT / "flows/data" / entry["file"]
    table = pl.read_csv(
        shipped if shipped.exists() else folder / entry["file"],
        separator=entry.get("separator", ","),
        has_header=not entry["file"].endswith(".data"),
        infer_schema=False,
    )
    cells = pl.all().str.strip_chars().replace(["", "?", "NA"], None)
    return table.select(cells).drop(entry.get("ignore", [])).drop_nulls(entry["label"])


def parts(rows: int, seed: int) -> pl.Series:
    """A fifth of the rows, by a hash that any language can repeat."""
    first_bytes = (hashlib.sha256(f"{seed}:{row}".encode()).digest()[0] for row in range(rows))
    return pl.Series("part", ["test" if byte < 51 else "train" for byte in first_bytes])


def score(entry: dict[str, Any], table: pl.DataFrame, scratch: Path) -> tuple[float, float, float]:
    """The test error, the seconds of training, and the mean confidence less the accuracy."""
    table.write_csv(scratch / "rows.csv")
    nodes = chain(
        ("read", "read-file", {"path": "rows.csv"}),
        ("split", "split", {"column": "part"}),
        ("roles", "set-roles", {"label": entry["label"]}),
        ("learn", entry["learner"], {}),
        ("score", "evaluate", {}),
    )
    nodes["write"] = {
        "operator": "write-file",
        "inputs": {"table": "learn"},
        "settings": {"path": "scored.parquet"},
    }
    flow = save_flow(scratch / "accuracy.flow.json", nodes)
    results = json.loads(output_of(run_flow_command(flow), os.cpu_count() or 1))["nodes"]
    test, seconds = results["score"]["report"]["test"], results["learn"]["seconds"]
    if "r2" in test:
        return math.sqrt(1 - test["r2"]), seconds, math.nan
    tested = pl.read_parquet(scratch / "scored.parquet").filter(pl.col("part") == "test")
    return 1 - test["accuracy"], seconds, mean(tested["confidence"]) - test["accuracy"]


def main(folder: Path, scratch: Path) -> None:
    print(f"| Data | Rows | Opflow | {' | '.join(PEERS)} | Seconds | Overconfidence |")
    print("| --- " * 8 + "|")
    ratios = []
    entries = json.loads(Path(__file__).with_name("public-data.json").read_text())
    for name, entry in entries.items():
        table = load(entry, folder)
        seeds = range(3 if len(table) < 5_000 else 1)
        runs = [score(entry, table.with_columns(parts(len(table), s)), scratch) for s in seeds]
        error, seconds, excess = (mean(figures) for figures in zip(*runs, strict=True))
        ratios.append([(error + FLOOR) / (theirs + FLOOR) for theirs in entry["peers"]])
        errors = " | ".join(f"{one:.4f}" for one in [error, *entry["peers"]])
        gap = "" if math.isnan(excess) else f"{excess:+.3f}"
        print(f"| {name} | {len(table):,} | {errors} | {seconds:.1f} | {gap} |", flush=True)
    means = " | ".join(f"**{geometric_mean(one):.3f}**" for one in zip(*ratios, strict=True))
    print(f"| **Our error ÷ theirs** | | | {means} | | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))

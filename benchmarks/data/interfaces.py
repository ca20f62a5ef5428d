"""Times the first run of every operator through each interface, on tables of four shapes."""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from fnmatch import fnmatch
from math import inf
from pathlib import Path

from features import Feature, read_features
from sales import Sales
from shapes import SHAPES
from timing import Refusal
from ways import PATIENCE, WAYS

TABLES = {
    "small": ("plain", 200),
    "wide": ("wide", 2_000),
    "text": ("text", 20_000),
    "categories": ("categories", 100_000),
}
SLOWEST = 4


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=["*"], help="operators, such as '*-file*'")
    parser.add_argument("--tables", nargs="+", choices=list(TABLES), default=list(TABLES))
    parser.add_argument("--ways", nargs="+", choices=list(WAYS), default=list(WAYS))
    parser.add_argument("--folder", type=Path, default=Path(__file__).with_name("target"))
    return parser.parse_args()


def figure(seconds: float) -> str:
    return f"over {PATIENCE}" if seconds == inf else f"{seconds:.3f}"


def time_features(features: list[Feature], sales: Sales, way: str) -> dict[str, float]:
    """The seconds of each feature that was not refused, in a workspace of their own."""
    seconds = {}
    with tempfile.TemporaryDirectory(dir=sales.folder) as workspace:
        shutil.copy(sales.csv, workspace)
        with WAYS[way](Path(workspace)) as run:
            for feature in features:
                start = time.perf_counter()
                try:
                    run(feature)
                    seconds[feature.name] = time.perf_counter() - start
                except TimeoutError:
                    seconds[feature.name] = inf
                except Refusal as refusal:
                    print(f"{feature.name}: {refusal}", file=sys.stderr)
                    continue
                print(f"{feature.name}: {figure(seconds[feature.name])} s", file=sys.stderr)
    return seconds


def summary(seconds: dict[str, float]) -> list[str]:
    slowest = sorted(seconds, key=lambda name: -seconds[name])[:SLOWEST]
    return [
        figure(statistics.median(seconds.values())),
        f"{sum(each < 1 for each in seconds.values())} of {len(seconds)}",
        ", ".join(f"`{name}` {figure(seconds[name])}" for name in slowest),
    ]


def main() -> None:
    arguments = parse_arguments()
    features = [
        feature
        for feature in read_features()
        if any(fnmatch(feature.name, pattern) for pattern in arguments.only)
    ]
    print("| Table | Interface | Median | Under a second | Slowest |\n|---|---|---:|---:|---|")
    for table in arguments.tables:
        shape, rows = TABLES[table]
        sales = Sales(rows, arguments.folder.resolve(), SHAPES[shape])
        for way in arguments.ways:
            print(f"== {table}, {way}", file=sys.stderr)
            cells = [table, way, *summary(time_features(features, sales, way))]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

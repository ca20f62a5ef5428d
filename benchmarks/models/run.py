"""Times saving and loading models beside joblib, and drift beside NumPy and SciPy, all warm."""

import argparse
import os
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import joblib
import numpy as np
import polars as pl
from scipy.stats import chi2_contingency, ks_2samp
from sklearn.datasets import make_classification
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "data"))

from report import figure  # noqa: E402
from timing import Opflow  # noqa: E402

TRAINING_ROWS = 20_000
COLUMNS = 20
NEW_ROWS = (1_000, 1_000_000)
FLOW_TIMER = HERE.parent / "tuning" / "FlowTimer.java"

# Each model's operator and settings, and its twin.
MODELS: dict[str, tuple[str, dict[str, Any], Any]] = {
    "logistic": ("logistic-classifier", {}, LogisticRegression()),
    "mlp": (
        "mlp-classifier",
        {"preset": "textbook", "hidden": [512, 256], "maxIterations": 1},
        MLPClassifier((512, 256), max_iter=1),
    ),
    "boosting": (
        "boosting-classifier",
        {"maxIterations": 200, "maxLeaves": 31, "earlyStopping": False},
        HistGradientBoostingClassifier(max_iter=200, early_stopping=False),
    ),
    "forest": (
        "forest-classifier",
        {"trees": 100, "minLeafRows": 1},
        RandomForestClassifier(100, n_jobs=-1, random_state=0),
    ),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["train", "files", "drift"], help="train comes first")
    parser.add_argument("--folder", type=Path, default=HERE / "target", help="keeps the models")
    return parser.parse_args()


def draw(rows: int) -> tuple[Any, Any]:
    return make_classification(rows, COLUMNS, n_informative=10, n_classes=3, random_state=0)


def node(operator: str, settings: dict[str, Any], **inputs: str) -> dict[str, Any]:
    return {"operator": operator, "settings": settings, "inputs": inputs}


def run_flow(opflow: Any, **nodes: dict[str, Any]) -> float:
    answer = opflow.ask({"format": 1, "nodes": nodes})
    if "problem" in answer:
        raise SystemExit(answer["problem"])
    return float(answer["seconds"])


def train(folder: Path) -> None:
    features, labels = draw(TRAINING_ROWS)
    header = ",".join([*(f"x{column}" for column in range(COLUMNS)), "y"])
    table = np.column_stack([features, labels])
    np.savetxt(folder / "training.csv", table, "%.17g", ",", header=header, comments="")
    opflow = Opflow(folder, FLOW_TIMER)
    for name, (operator, settings, twin) in MODELS.items():
        run_flow(
            opflow,
            read=node("read-file", {"path": "training.csv"}),
            roles=node("set-roles", {"label": "y"}, table="read"),
            learn=node(operator, settings, table="roles"),
            timed=node("save-model", {"path": f"{name}.opmodel"}, model="learn"),
        )
        pipeline = make_pipeline(StandardScaler(), twin).fit(features, labels)
        joblib.dump(pipeline, folder / f"{name}.joblib")
    opflow.close()


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def warm(measure: Callable[[], float], runs: int) -> float:
    """The median of the later half of the runs."""
    return median([measure() for _ in range(runs)][runs // 2 :])


def dump_durably(model: Any, file: Path) -> None:
    """Opflow returns once the file would survive a power cut, so joblib's is flushed too."""
    with file.open("wb") as stream:
        joblib.dump(model, stream)
        stream.flush()
        os.fsync(stream.fileno())


def cell(ours: float, theirs: float) -> str:
    return f"{figure(ours)} / {figure(theirs)}"


def print_files(folder: Path) -> None:
    opflow = Opflow(folder, HERE / "ModelTimer.java")
    print("| Model | Kilobytes | Save, ms | Load, ms |\n| --- | ---: | ---: | ---: |")
    for name in MODELS:
        ours, theirs = folder / f"{name}.opmodel", folder / f"{name}.joblib"
        answers = [opflow.ask({"file": ours.name}) for _ in range(60)][30:]
        dump = partial(dump_durably, joblib.load(theirs), folder / "copy.joblib")
        peers = {"save": dump, "load": partial(joblib.load, theirs)}
        cells = [cell(ours.stat().st_size / 1e3, theirs.stat().st_size / 1e3)]
        for action, peer in peers.items():
            own = median(answer[action] for answer in answers)
            cells.append(cell(1e3 * own, 1e3 * warm(partial(seconds_of, peer), 10)))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    opflow.close()


def by_histograms(training: list[tuple[Any, Any]], columns: Any) -> None:
    """What drift does: the population stability index over tenths, and a G-test."""
    for (before, edges), values in zip(training, columns, strict=True):
        now, _ = np.histogram(values, edges)
        shares = np.maximum([before / before.sum(), now / now.sum()], 1e-4)
        _ = np.sum((shares[1] - shares[0]) * np.log(shares[1] / shares[0]))
        chi2_contingency([before, now], lambda_="log-likelihood")


def by_kolmogorov_smirnov(training: Any, columns: Any) -> None:
    for before, now in zip(training, columns, strict=True):
        ks_2samp(before, now, method="asymp")


def print_drift(folder: Path) -> None:
    training = np.ascontiguousarray(draw(TRAINING_ROWS)[0].T)
    tenths = np.linspace(0.1, 0.9, 9)
    histograms = [
        np.histogram(values, [-np.inf, *np.quantile(values, tenths), np.inf]) for values in training
    ]
    opflow = Opflow(folder, FLOW_TIMER)
    print("| New rows | Opflow, ms | NumPy's histograms | SciPy's `ks_2samp` |")
    print("| ---: | ---: | ---: | ---: |")
    for rows in NEW_ROWS:
        flow = partial(
            run_flow,
            opflow,
            load=node("load-model", {"path": "logistic.opmodel"}),
            read=node("read-file", {"path": f"new-{rows}.parquet"}),
            predict=node("predict", {}, model="load", table="read"),
            timed=node("drift", {}, model="load", table="predict"),
        )
        columns = np.ascontiguousarray(draw(rows)[0].T)
        named = {f"x{index}": values for index, values in enumerate(columns)}
        pl.DataFrame(named).write_parquet(folder / f"new-{rows}.parquet")
        is_small = rows < TRAINING_ROWS
        times = [
            warm(flow, 100 if is_small else 8),
            warm(partial(seconds_of, partial(by_histograms, histograms, columns)), 6),
            warm(partial(seconds_of, partial(by_kolmogorov_smirnov, training, columns)), 2),
        ]
        print(f"| {rows:,} | {' | '.join(figure(1e3 * one) for one in times)} |", flush=True)
    opflow.close()


def main() -> None:
    arguments = parse_arguments()
    warnings.simplefilter("ignore")  # One epoch does not converge, and is not meant to.
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    {"train": train, "files": print_files, "drift": print_drift}[arguments.job](folder)


if __name__ == "__main__":
    main()

"""The tables and learners that are timed, each as a flow and as a scikit-learn pipeline."""

import json
import subprocess
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
import polars as pl
from peer import add_ratio
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

ROOT = Path(__file__).resolve().parents[2]
TRAINING_ROWS = 5_000
# The numbers and the texts among a table's columns.
SHAPES = {"narrow": (5, 2), "mixed": (24, 4), "wide": (200, 0)}


@dataclass(frozen=True)
class Case:
    shape: str
    operator: str
    twin: Any
    settings: dict[str, object] = field(default_factory=dict)
    formula: bool = False


def mlp(*hidden: int) -> Any:
    return MLPClassifier(hidden, max_iter=10, random_state=0)


TEXTBOOK: dict[str, object] = {"preset": "textbook", "maxIterations": 10}
LAYERS = [{"kind": "dense", "units": 64}, {"kind": "dense", "units": 32}]
CASES = {
    "mlp": Case("mixed", "mlp-classifier", mlp(100), TEXTBOOK),
    "mlp-narrow": Case("narrow", "mlp-classifier", mlp(100), TEXTBOOK),
    "mlp-wide": Case("wide", "mlp-classifier", mlp(100), TEXTBOOK),
    # Several networks of this size against one.
    "mlp-auto": Case("mixed", "mlp-classifier", mlp(128, 128, 128), {"maxIterations": 10}),
    "deep": Case("mixed", "deep-classifier", mlp(64, 32), {"layers": LAYERS, "maxIterations": 3}),
    "logistic": Case("mixed", "logistic-classifier", LogisticRegression()),
    "forest": Case("mixed", "forest-classifier", RandomForestClassifier(100), {"trees": 100}),
    "boosting": Case(
        "mixed",
        "boosting-classifier",
        HistGradientBoostingClassifier(max_iter=100, early_stopping=False),
        {"maxIterations": 100, "earlyStopping": False},
    ),
    "mlp-formula": Case("mixed", "mlp-classifier", mlp(100), TEXTBOOK, formula=True),
}


def table(shape: str, rows: int, seed: int) -> Any:
    """An id, measurements with a few gaps, categories, and one of three classes."""
    numbers, texts = SHAPES[shape]
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, numbers))
    codes = random.integers(0, 8, size=(rows, texts))
    signal = x[:, :4].sum(axis=1) + x[:, 0] * x[:, 1] + (codes % 2 - 0.5).sum(axis=1)
    label = np.digitize(signal + random.normal(size=rows), [-1, 1])
    x[random.random(rows) < 0.02, 2] = np.nan
    kinds = pl.Series([f"kind {letter}" for letter in "abcdefgh"])
    return pl.DataFrame(
        {"id": np.arange(rows)}
        | {f"x{index}": (50 + 10 * x[:, index]).round(3) for index in range(numbers)}
        | {f"c{index}": kinds.gather(codes[:, index]) for index in range(texts)}
        | {"y": pl.Series(["low", "middle", "high"]).gather(label)},
        nan_to_null=True,
    )


def new_rows(folder: Path, shape: str, rows: int) -> Path:
    file = folder / f"{shape}-{rows}.csv"
    if not file.exists():
        table(shape, rows, seed=1).drop("y").write_csv(file)
    return file


def train(folder: Path, name: str) -> None:
    """Leaves models/NAME.opmodel and NAME.joblib in the folder, unless they are there."""
    case, data = CASES[name], folder / f"{CASES[name].shape}-training.csv"
    table(case.shape, TRAINING_ROWS, seed=0).write_csv(data)
    if not (folder / f"models/{name}.opmodel").exists():
        train_flow(folder, name, data)
    if not (folder / f"{name}.joblib").exists():
        joblib.dump(train_twin(case, pd.read_csv(data)), folder / f"{name}.joblib")


def train_flow(folder: Path, name: str, data: Path) -> None:
    case = CASES[name]
    steps: list[tuple[str, dict[str, object]]] = [("read-file", {"path": data.name})]
    if case.formula:
        steps.append(("formula", {"column": "ratio", "expression": "x0 / x1"}))
    steps += [
        ("set-roles", {"label": "y", "ignore": ["id"]}),
        ("impute", {"method": "mean"}),
        ("scale", {}),
        (case.operator, case.settings),
        ("save-model", {"path": f"models/{name}.opmodel"}),
    ]
    nodes: dict[str, object] = {}
    for index, (operator, settings) in enumerate(steps):
        port = "model" if operator == "save-model" else "table"
        inputs = {port: steps[index - 1][0]} if index else {}
        nodes[operator] = {"operator": operator, "inputs": inputs, "settings": settings}
    flow = folder / f"{name}.flow.json"
    flow.write_text(json.dumps({"format": 1, "name": name, "nodes": nodes}))
    command = [str(ROOT / "opflow"), "run", str(flow), "--no-cache", "--workspace", str(folder)]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise SystemExit(done.stdout)


def train_twin(case: Case, rows: Any) -> Any:
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), make_column_selector("^(x|ratio)")),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), make_column_selector("^c")),
    )
    steps = [FunctionTransformer(add_ratio)] if case.formula else []
    with warnings.catch_warnings(action="ignore"):  # Ten epochs do not converge.
        pipeline = make_pipeline(*steps, columns, case.twin)
        return pipeline.fit(rows.drop(columns=["id", "y"]), rows["y"])

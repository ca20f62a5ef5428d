"""The networks and the data on which training is timed."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
FASHION = Path("/usr/share/datasets/fashion-mnist")
LEARNING_RATE = 0.001
L2 = 0.0001

Array = Any


@dataclass(frozen=True)
class Data:
    """Features and labels. The last `test_rows` rows are not trained on."""

    x: Array
    y: Array
    classes: int  # 0 for a number
    categories: int = 0  # If not 0, every column holds codes of that many categories.
    test_rows: int = 0

    def for_peers(self) -> tuple[Array, Array, Array, Array]:
        """The training and the test rows, encoded as Opflow does it while it is timed."""
        end = len(self.y) - self.test_rows
        if self.categories:
            x = np.eye(self.categories, dtype=np.float32)[self.x.astype(int)]
            x = x.reshape(len(x), -1)
        else:
            x = standardised(self.x, end)
        y = self.y.astype(np.int32) if self.classes else standardised(self.y, end)
        return x[:end], y[:end], x[end:], y[end:]


@dataclass(frozen=True)
class Case:
    data: Callable[[], Data]
    hidden: tuple[int, ...]
    batch: int
    epochs: int
    activation: str = "relu"
    batch_norm: bool = False
    solver: str = "adam"
    tolerance: float = 0

    def settings(self) -> dict[str, object]:
        return {
            "preset": "textbook",
            "hidden": self.hidden,
            "activation": self.activation,
            "batchNorm": self.batch_norm,
            "solver": self.solver,
            "batchSize": self.batch,
            "maxIterations": self.epochs,
            "tolerance": self.tolerance,
        }


def standardised(values: Array, training_rows: int) -> Array:
    values = values.astype(np.float32, copy=False)
    known = values[:training_rows]
    deviation = known.std(axis=0)
    return (values - known.mean(axis=0)) / np.where(deviation > 0, deviation, 1)


def generated(rows: int, columns: int, classes: int) -> Data:
    """Normal features, labelled by a random network with some noise."""
    random = np.random.default_rng(0)
    x = random.standard_normal((rows, columns), dtype=np.float32)
    hidden = np.tanh(x @ random.standard_normal((columns, 32), dtype=np.float32) / columns**0.5)
    scores = hidden @ random.standard_normal((32, classes), dtype=np.float32)
    return Data(x, (scores + random.gumbel(size=scores.shape)).argmax(axis=1), classes)


def categorical(rows: int, columns: int, categories: int) -> Data:
    random = np.random.default_rng(0)
    codes = random.integers(categories, size=(rows, columns))
    effects = random.standard_normal((columns, categories, 5))
    scores = effects[np.arange(columns), codes].sum(axis=1)
    return Data(codes, (scores + random.gumbel(size=scores.shape)).argmax(axis=1), 5, categories)


def iris() -> Data:
    table = np.loadtxt(ROOT / "flows/data/iris.csv", dtype=str, delimiter=",", skiprows=1)
    return Data(table[:, :-1].astype(float), np.unique(table[:, -1], return_inverse=True)[1], 3)


def wine() -> Data:
    """As many rows as the wine flow trains on."""
    table = np.loadtxt(ROOT / "flows/data/winequality.csv", delimiter=",", skiprows=1)
    table = np.random.default_rng(0).permutation(table)[:3918]
    return Data(table[:, :-1], table[:, -1], 0)


def fashion() -> Data:
    def read(kind: str, header: int) -> Array:
        files = (FASHION / f"{part}-{kind}-ubyte.gz" for part in ("train", "t10k"))
        contents = (gzip.decompress(file.read_bytes()) for file in files)
        return np.concatenate([np.frombuffer(one, np.uint8, offset=header) for one in contents])

    return Data(read("images-idx3", 16).reshape(-1, 784), read("labels-idx1", 8), 10, 0, 10_000)


CASES = {
    "small": Case(partial(generated, 50_000, 20, 5), (128, 64, 32), batch=32, epochs=3),
    "medium": Case(partial(generated, 200_000, 50, 5), (100, 50), batch=200, epochs=3),
    "wine": Case(wine, (50, 10), batch=0, epochs=300, solver="lbfgs"),
    "fashion": Case(fashion, (512, 256), batch=128, epochs=8),
    "odd-widths": Case(partial(generated, 50_000, 37, 3), (77, 33, 19), batch=50, epochs=3),
    "batch-8": Case(partial(generated, 10_000, 20, 5), (128, 64, 32), batch=8, epochs=3),
    "one-hot": Case(partial(categorical, 20_000, 10, 100), (128, 64), batch=128, epochs=3),
    "100-classes": Case(partial(generated, 50_000, 50, 100), (128, 64), batch=128, epochs=3),
    "tanh": Case(partial(generated, 50_000, 50, 5), (100, 50), 200, 3, activation="tanh"),
    "batch-norm": Case(partial(generated, 50_000, 20, 5), (128, 64, 32), 64, 3, batch_norm=True),
}

# Timed as whole processes. The first two are the flows that Opflow ships.
FLOWS = {
    "iris": Case(iris, (100, 50), batch=0, epochs=200, solver="lbfgs", tolerance=1e-6),
    "wine": CASES["wine"],
    "million": Case(partial(generated, 1_000_000, 28, 2), (100, 50), batch=200, epochs=5),
}

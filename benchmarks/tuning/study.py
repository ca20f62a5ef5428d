"""A table and a network on it, written once as a flow and once as a scikit-learn pipeline."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

WINE = Path(__file__).resolve().parents[2] / "flows/data/winequality.csv"
COLUMNS = 20
HIDDEN = (64, 32)


@dataclass(frozen=True)
class Study:
    """Both tools get the same parts, and train for exactly that many iterations."""

    csv: Path
    classes: bool
    iterations: int
    solver: str = "adam"

    @cached_property
    def frame(self) -> Any:
        return pd.read_csv(self.csv)

    def part(self, name: str) -> tuple[Any, Any]:
        rows = self.frame[self.frame["part"] == name]
        return rows.drop(columns=["part", "label"]), rows["label"].to_numpy()

    @cached_property
    def train(self) -> tuple[Any, Any]:
        return self.part("train")

    @cached_property
    def test(self) -> tuple[Any, Any]:
        return self.part("test")

    def pipeline(self) -> Any:
        network = (MLPClassifier if self.classes else MLPRegressor)(
            hidden_layer_sizes=HIDDEN,
            solver=self.solver,
            max_iter=self.iterations,
            tol=0,
            n_iter_no_change=self.iterations,
            random_state=0,
        )
        if not self.classes:
            network = TransformedTargetRegressor(network, transformer=StandardScaler())
        return Pipeline([("scale", StandardScaler()), ("learn", network)])

    @cached_property
    def model(self) -> Any:
        return self.pipeline().fit(*self.train)

    def flow(self, operator: str, settings: dict[str, Any]) -> dict[str, Any]:
        network = {
            "preset": "textbook",
            "hidden": HIDDEN,
            "solver": self.solver,
            "maxIterations": self.iterations,
            "tolerance": 0,
        }
        steps = {
            "read": ("read-file", {"path": str(self.csv)}),
            "split": ("split", {"column": "part"}),
            "roles": ("set-roles", {"label": "label"}),
            "scale": ("scale", {}),
            "learn": ("mlp-classifier" if self.classes else "mlp-regressor", network),
        }
        nodes: dict[str, Any] = {}
        for name, (step, stated) in steps.items():
            inputs = {"table": list(nodes)[-1]} if nodes else {}
            nodes[name] = {"operator": step, "settings": stated, "inputs": inputs}
        wires = {"model": "learn", **({"table": "read"} if operator == "predict" else {})}
        nodes["timed"] = {"operator": operator, "settings": settings, "inputs": wires}
        return {"format": 1, "name": "Benchmark", "nodes": nodes}


def saved(frame: Any, path: Path) -> Path:
    """Writes the rows with a fifth of them marked for testing, unless the file is there."""
    if not path.exists():
        tests = np.random.default_rng(1).permutation(len(frame)) < len(frame) // 5
        frame.assign(part=np.where(tests, "test", "train")).to_csv(path, index=False)
    return path


def wine(folder: Path, solver: str, iterations: int) -> Study:
    frame = pd.read_csv(WINE).rename(columns={"quality": "label"})
    return Study(saved(frame, folder / "wine.csv"), False, iterations, solver)


def generated(folder: Path, rows: int, iterations: int) -> Study:
    """Two classes, of which a quarter is positive, that depend on four of the columns."""
    random = np.random.default_rng(7)
    x = random.normal(size=(rows, COLUMNS)).round(4)
    interest = x[:, 0] + x[:, 1] * x[:, 2] + np.sin(2 * x[:, 3]) + random.normal(0, 0.5, rows)
    frame = pd.DataFrame(x, columns=[f"x{index}" for index in range(COLUMNS)])
    frame["label"] = (interest > np.quantile(interest, 0.75)).astype(int)
    return Study(saved(frame, folder / f"generated-{rows}.csv"), True, iterations)

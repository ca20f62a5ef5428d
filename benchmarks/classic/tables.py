"""Generated tables, with a class and a number to predict."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Shape:
    numbers: int
    texts: int
    classes: int


SHAPES = {
    "numbers": Shape(numbers=20, texts=0, classes=2),
    "mixed": Shape(numbers=8, texts=6, classes=3),
    "wide": Shape(numbers=200, texts=0, classes=10),
    "narrow": Shape(numbers=3, texts=0, classes=2),
}
LABELS = ["class", "number"]


@dataclass(frozen=True)
class Generated:
    shape: str
    rows: int
    folder: Path

    @cached_property
    def frame(self) -> Any:
        """Correlated numbers around a few centres, and texts of 4, 8, 16... categories."""
        shape, draw = SHAPES[self.shape], np.random.default_rng(1)
        size = shape.numbers
        centres = draw.normal(size=(6, size))
        mixing = np.eye(size) + draw.normal(size=(size, size)) / np.sqrt(4 * size)
        slopes = draw.normal(size=size) / np.sqrt(size)
        hidden = draw.normal(size=(self.rows, size)) + centres[draw.integers(6, size=self.rows)]
        numbers = (hidden @ mixing).round(5)
        frame = pd.DataFrame(numbers, columns=[f"x{index}" for index in range(size)])
        signal = numbers @ slopes + np.sin(2 * numbers[:, 0]) + numbers[:, 1] * numbers[:, 2] / 2
        for index in range(shape.texts):
            codes = draw.integers(4 << index, size=self.rows)
            frame[f"t{index}"] = pd.Categorical(np.char.add("c", codes.astype(str)))
            signal += draw.normal(size=4 << index)[codes] / 2
        signal += draw.normal(size=self.rows) / 2
        frame["class"] = pd.qcut(signal, shape.classes, labels=False)
        frame["number"] = signal / signal.std()
        return frame

    @cached_property
    def features(self) -> Any:
        """In the form that scikit-learn takes quickest: an array, unless there are texts."""
        features = self.frame.drop(columns=LABELS)
        return features if SHAPES[self.shape].texts else np.ascontiguousarray(features)

    @cached_property
    def csv(self) -> Path:
        path = self.folder / f"{self.shape}-{self.rows}.csv"
        if not path.exists():
            self.frame.to_csv(path.with_suffix(".new"), index=False)
            path.with_suffix(".new").rename(path)
        return path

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
    categories: int = 4
    """Of the first text. Each further one has twice as many."""
    note_words: int = 0
    """The length of a text that differs in every row, and that Opflow must leave out itself."""


SHAPES = {
    "numbers": Shape(numbers=20, texts=0, classes=2),
    "mixed": Shape(numbers=8, texts=6, classes=3),
    "wide": Shape(numbers=200, texts=0, classes=10),
    "narrow": Shape(numbers=3, texts=0, classes=2),
    "thousands": Shape(numbers=3_000, texts=0, classes=2),
    "categories": Shape(numbers=8, texts=1, classes=2, categories=50_000),
    "notes": Shape(numbers=8, texts=0, classes=2, note_words=200),
    "classes": Shape(numbers=20, texts=0, classes=200),
}
LABELS = ["class", "number"]
NOTES = "notes"


@dataclass(frozen=True)
class Generated:
    shape: str
    rows: int
    folder: Path

    @cached_property
    def frame(self) -> Any:
        """Correlated numbers around a few centres, and texts of ever more categories."""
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
            codes = draw.integers(shape.categories << index, size=self.rows)
            frame[f"t{index}"] = pd.Categorical(np.char.add("c", codes.astype(str)))
            signal += draw.normal(size=shape.categories << index)[codes] / 2
        signal += draw.normal(size=self.rows) / 2
        frame["class"] = pd.qcut(signal, shape.classes, labels=False)
        frame["number"] = signal / signal.std()
        if shape.note_words:
            words = draw.integers(10_000, size=(self.rows, shape.note_words)).astype(str)
            frame[NOTES] = [" w".join(row) for row in words]
        return frame

    @cached_property
    def features(self) -> Any:
        """In the form that scikit-learn takes quickest: an array, unless there are texts."""
        features = self.frame.drop(columns=[*LABELS, NOTES], errors="ignore")
        return features if SHAPES[self.shape].texts else np.ascontiguousarray(features)

    @cached_property
    def csv(self) -> Path:
        path = self.folder / f"{self.shape}-{self.rows}.csv"
        if not path.exists():
            self.frame.to_csv(path.with_suffix(".new"), index=False)
            path.with_suffix(".new").rename(path)
        return path

"""The shapes that the sales table can take. The variable SHAPE picks one."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    name: str
    sizes: list[int]
    """The numbers of rows that are timed by default."""
    measures: int = 21
    products: int = 1_000
    product_words: int = 0
    """How many random words follow the number in the name of a product."""


SHAPES = {
    shape.name: shape
    for shape in [
        Shape("plain", [1_000, 100_000, 1_000_000]),
        Shape("wide", [5_000], measures=2_000),
        Shape("text", [50_000], products=50_000, product_words=150),
        Shape("categories", [500_000], products=200_000),
    ]
}

CHOSEN = SHAPES[os.getenv("SHAPE", "plain")]

"""Made-up tables and the split."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from opflow_common import group_numbers


def made_up(features: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
    names = [f"x{number + 1}" for number in range(features.shape[1])]
    return pd.DataFrame(features, columns=names).assign(label=labels)


def deal_classes(sizes: dict[str, int], random: Any) -> tuple[np.ndarray, np.ndarray]:
    """Each row's class, as a number and by name."""
    classes = random.permutation(np.repeat(range(len(sizes)), list(sizes.values())))
    return classes, np.array(list(sizes))[classes]


def make_clusters(
    sizes: dict[str, int],
    centres: list[list[float]],
    features: int,
    noise: float,
    random: Any,
    per_class: int = 1,
) -> pd.DataFrame:
    """Bell-shaped clusters. Each informative feature has a list with the centre of each."""
    classes, labels = deal_classes(sizes, random)
    clusters = classes * per_class + random.integers(per_class, size=len(classes))
    points = random.normal(size=(len(classes), features))
    points[:, : len(centres)] = points[:, : len(centres)] * noise + np.transpose(centres)[clusters]
    return made_up(points, labels)


def make_plane(rows: int, weights: list[float], noise: float, random: Any) -> pd.DataFrame:
    points = random.normal(size=(rows, len(weights)))
    return made_up(points, points @ weights + random.normal(scale=noise, size=rows))


def make_moons(sizes: dict[str, int], noise: float, random: Any) -> pd.DataFrame:
    classes, labels = deal_classes(sizes, random)
    angles = random.uniform(0, np.pi, len(classes))
    arc = np.column_stack([np.cos(angles), np.sin(angles)])
    points = np.where(classes[:, None] == 0, arc, [1, 0.5] - arc)
    return made_up(random.normal(points, noise), labels)


def make_spirals(sizes: dict[str, int], noise: float, random: Any) -> pd.DataFrame:
    classes, labels = deal_classes(sizes, random)
    radii = random.uniform(0.1, 1, len(classes))
    angles = 2 * np.pi * (1.5 * radii + classes / len(sizes))
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    return made_up(random.normal(points, noise), labels)


def part_size(share: float, rows: int) -> int:
    return max(1, int(share * rows + 0.5)) if share else 0


def random_parts(
    table: pd.DataFrame,
    test: float,
    random_state: int,
    validation: float = 0,
    stratify: str | None = None,
) -> pd.Series:
    """Says for each row whether it is for training, validation or the test."""
    parts = pd.Series("train", table.index)
    strata = strata_of(table[stratify]) if stratify else pd.Series(0, table.index)
    for part, share in [("test", test), ("validation", validation)]:
        free = strata[parts == "train"]
        free = free[free.duplicated(keep=False)]  # A class of one row trains.
        if size := part_size(share, len(table)):
            mixed = free if stratify and size >= free.nunique() else None
            _, drawn = train_test_split(
                free.index, test_size=size, stratify=mixed, random_state=random_state
            )
            parts[drawn] = part
    return parts


def strata_of(cells: pd.Series) -> pd.Series:
    """A number for each value or, where many numbers occur just once, for each of ten ranges."""
    if cells.dtype.kind in "iufM" and (cells.value_counts() == 1).sum() > min(20, len(cells) / 2):
        cells = pd.qcut(cells, min(10, max(1, len(cells) // 5)), duplicates="drop")
    return pd.Series(pd.factorize(cells)[0], cells.index)


def parts_by_group(
    groups: pd.Series, test: float, random_state: int, validation: float = 0
) -> pd.Series:
    """Keeps the rows of a group in one part."""
    codes = group_numbers(groups)
    sizes = pd.Series(codes).value_counts().sample(frac=1, random_state=random_state)
    middles = ((sizes.cumsum() - sizes / 2) / len(codes))[codes].to_numpy()
    parts = np.select(
        [middles < test, middles < test + validation], ["test", "validation"], "train"
    )
    return pd.Series(parts, groups.index)


def parts_in_time(times: pd.Series, test: float, validation: float = 0) -> pd.Series:
    """The earliest rows train and the latest test. Rows of one moment stay together."""
    earlier = times.rank(method="min") - 1
    parts = pd.Series("train", times.index)
    end = len(times)
    for part, share in [("test", test), ("validation", validation)]:
        if size := part_size(share, len(times)):
            starts = np.unique(earlier[(earlier > 0) & (earlier < end)])
            start = starts[np.argmin(abs(starts - (end - size)))]
            parts[(earlier >= start) & (earlier < end)] = part
            end = start
    return parts


def stated_parts(cells: pd.Series) -> pd.Series:
    spellings = {"training": "train", "valid": "validation", "val": "validation", "testing": "test"}
    return cells.str.strip().str.lower().replace(spellings)

"""Times the MLP beside scikit-learn, PyTorch and JAX, and prints Markdown tables.

Usage: python benchmarks/mlp/run.py [CASE ...]

It needs Linux, numpy, polars, scikit-learn, pytorch and jax from conda-forge, and for the case
"fashion" Debian's dataset-fashion-mnist. A case of a whole process is named "whole-iris" and so on.
"""

import sys
import tempfile
from pathlib import Path

from cases import CASES, FLOWS, ROOT
from peers import PEERS
from warm import output_of, time_everyone
from whole import time_processes

NAMES = ["Opflow", *PEERS]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(first: str, last: str) -> None:
    print()
    print_row(first, *NAMES, last)
    print_row(*["---"] * (len(NAMES) + 2))


def times(seconds: dict[str, float]) -> list[str]:
    """Each one's seconds, and for a peer how many times ours that is."""
    ours = seconds["Opflow"]
    return [f"{ours:.3g}"] + [
        f"{seconds[peer]:.3g} ({seconds[peer] / ours:.2f}×)" if peer in seconds else "–"
        for peer in PEERS
    ]


def main(chosen: list[str], folder: Path) -> None:
    known = [*CASES, *(f"whole-{name}" for name in FLOWS)]
    if unknown := set(chosen) - set(known):
        sys.exit(f"There is no case {unknown.pop()}. Choose from: {', '.join(known)}")
    chosen = chosen or known
    output_of([str(ROOT / "opflow"), "--version"], 1)  # It builds, if the sources have changed.

    print_header("Once warm", "Last loss, in that order")
    for name in filter(chosen.__contains__, CASES):
        timings = time_everyone(name, folder)
        figures = (
            f"{one.loss:.3f}" + (f" ({one.accuracy:.1%})" if one.accuracy else "")
            for one in timings.values()
        )
        seconds = {who: timing.seconds for who, timing in timings.items()}
        print_row(name, *times(seconds), ", ".join(figures))

    print_header("Whole process", "Test score, in that order")
    for name in FLOWS:
        if f"whole-{name}" in chosen:
            processes = time_processes(name, folder)
            seconds = {who: process.seconds for who, process in processes.items()}
            scores = ", ".join(f"{process.score:.3f}" for process in processes.values())
            print_row(name, *times(seconds), scores)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:], Path(scratch))

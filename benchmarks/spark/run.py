"""Times Opflow's MLP beside MLlib's, on one cluster of a master and two workers.

Usage: python benchmarks/spark/run.py [--tune] [CASE ...]

MLlib takes a native BLAS from LD_LIBRARY_PATH, and otherwise its own on the Vector API. With
--tune it runs alone, with each block size. JAVA_HOME must name a JDK 25.
"""

import json
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
import tables
from cluster import Cluster, Run, output_of, started, trainings

HERE = Path(__file__).resolve().parent
BLOCK_SIZES = [32, 128, 512, 2048]
JAVA_OPTIONS = [
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
]


@dataclass(frozen=True)
class Case:
    rows: Callable[[], pl.DataFrame]
    layers: list[int]
    iterations: int
    block_size: int  # MLlib's best


CASES = {
    "iris": Case(tables.iris, [4, 5, 4, 3], 50, 512),
    "medium": Case(lambda: tables.generated(50_000), [28, 64, 32, 5], 50, 512),
    "large": Case(lambda: tables.generated(500_000), [28, 64, 32, 5], 20, 512),
}


def run_mllib(
    cluster: Cluster, file: Path, case: Case, iterations: int, block_sizes: list[int]
) -> tuple[Run, list[dict[str, Any]]]:
    listing = HERE / "target/classpath"
    if not listing.exists():
        goal = ["dependency:build-classpath", f"-Dmdep.outputFile={listing}"]
        output_of(["mvn", "--batch-mode", "--file", str(HERE / "pom.xml"), *goal])
    settings = cluster.settings(2) | {
        "spark.master": cluster.master,
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.log.level": "WARN",
        "spark.sql.warehouse.dir": str(cluster.folder / "warehouse"),
        "spark.executor.extraClassPath": listing.read_text(),
        "spark.executor.extraJavaOptions": " ".join(JAVA_OPTIONS),
    }
    command = [f"{os.environ['JAVA_HOME']}/bin/java", *JAVA_OPTIONS, "-cp", listing.read_text()]
    command += [f"-D{key}={value}" for key, value in settings.items()]
    command += [str(HERE / "MllibFit.java"), str(file), commas(case.layers), str(iterations)]
    run = cluster.run([*command, commas(block_sizes)])
    return run, [json.loads(line) for line in run.output.splitlines() if line.startswith("{")]


def commas(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def compare(name: str, case: Case, cluster: Cluster) -> None:
    """Each side fits twice in one process, whose time less the second fit is the whole."""
    file = cluster.folder / "rows.csv"
    learner = tables.learner(case.layers[1:-1], "lbfgs", case.iterations)
    steps = tables.reading(case.rows(), file)
    ours = cluster.run_flow(
        steps | {"first": learner, "second": learner, "score": ("evaluate", {})}
    )
    nodes = json.loads(ours.output)["nodes"]
    first, second = nodes["first"]["seconds"], nodes["second"]["seconds"]
    passes = len(next(iter(trainings(ours.jobs)), []))  # A small fit is one task.
    accuracy = nodes["score"]["report"]["test"]["accuracy"]
    row(name, "Opflow", first, second, ours.seconds - second, passes, accuracy)

    theirs, fits = run_mllib(cluster, file, case, case.iterations, [case.block_size] * 2)
    first, second = (fit["seconds"] for fit in fits)
    passes = sum("LBFGS" in job.name and "treeAggregate" in job.name for job in theirs.jobs) // 2
    side = f"MLlib ({fits[0]['blas']}, {fits[0]['iterations']} iterations)"
    row(name, side, first, second, theirs.seconds - second, passes, fits[0]["accuracy"])


def row(
    name: str, side: str, first: float, second: float, whole: float, passes: int, accuracy: float
) -> None:
    times = f"{first:.1f} | {second:.1f} | {whole:.1f}"
    print(f"| {name} | {side} | {times} | {passes} | {accuracy:.3f} |", flush=True)


def tune(name: str, case: Case, cluster: Cluster) -> None:
    file = cluster.folder / "rows.csv"
    tables.reading(case.rows(), file)
    _, fits = run_mllib(cluster, file, case, case.iterations // 3, [case.block_size, *BLOCK_SIZES])
    for size, fit in zip(BLOCK_SIZES, fits[1:], strict=True):
        print(f"{name}, {fit['blas']}, blocks of {size}: {fit['seconds']:.2f} s", flush=True)


def main(arguments: list[str]) -> None:
    names = [name for name in arguments if name != "--tune"] or list(CASES)
    with tempfile.TemporaryDirectory() as folder, started(Path(folder)) as cluster:
        if "--tune" not in arguments:
            print("| Case | | First fit | Second fit | Whole | Passes | Accuracy |")
            print("|---" * 7 + "|")
        for name in names:
            (tune if "--tune" in arguments else compare)(name, CASES[name], cluster)


if __name__ == "__main__":
    main(sys.argv[1:])

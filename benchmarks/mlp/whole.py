"""Times a whole process, from the file to the metrics."""

import json
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from cases import FLOWS, ROOT
from peers import PEERS, can_train
from warm import output_of


@dataclass(frozen=True)
class Process:
    seconds: float
    score: float  # On the test rows: accuracy, or R² for a number.


def flow_and_file(name: str, folder: Path) -> tuple[Path, Path]:
    shipped = ROOT / f"flows/{name}.flow.json"
    if shipped.exists():
        path = json.loads(shipped.read_text())["nodes"]["read"]["settings"]["path"]
        return shipped, shipped.parent / path
    flow, file, data = folder / f"{name}.flow.json", folder / f"{name}.csv", FLOWS[name].data()
    pl.DataFrame(data.x).with_columns(y=data.y).write_csv(file, float_precision=5)
    steps = [
        ("read", "read-file", {"path": str(file)}),
        ("split", "split", {"test": 0.2}),
        ("roles", "set-roles", {"label": "y"}),
        ("learn", "mlp-classifier", FLOWS[name].settings()),
        ("score", "evaluate", {}),
    ]
    nodes = {}
    for index, (node, operator, settings) in enumerate(steps):
        inputs = {"table": steps[index - 1][0]} if index else {}
        nodes[node] = {"operator": operator, "inputs": inputs, "settings": settings}
    flow.write_text(json.dumps({"format": 1, "name": name, "seed": 42, "nodes": nodes}))
    return flow, file


def fastest(command: list[str], threads: int, runs: int) -> tuple[float, str]:
    """The seconds of the fastest run, and the output."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        output = output_of(command, threads)
        seconds.append(time.perf_counter() - start)
    return min(seconds), output


def time_processes(name: str, folder: Path) -> dict[str, Process]:
    cores = len(os.sched_getaffinity(0))
    flow, file = flow_and_file(name, folder)
    runs = 2 if name == "million" else 3
    ours = [ROOT / "opflow", "run", flow, "--json", "--no-cache", "--workspace", folder]
    seconds, output = fastest(list(map(str, ours)), cores, runs)
    test = json.loads(output)["nodes"]["score"]["report"]["test"]
    processes = {"Opflow": Process(seconds, test.get("accuracy", test.get("r2")))}
    for peer in PEERS:
        if can_train(peer, FLOWS[name]):
            script = [sys.executable, str(Path(__file__).with_name("script.py")), peer, name]
            seconds, output = min(
                fastest([*script, str(file)], threads, runs - 1) for threads in {1, cores}
            )
            processes[peer] = Process(seconds, float(output.split()[-1]))
    return processes

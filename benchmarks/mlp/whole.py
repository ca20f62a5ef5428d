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

TRAINING_NODES = {"read", "split", "roles", "scale", "learn", "score"}


@dataclass(frozen=True)
class Process:
    seconds: float
    score: float  # On the test rows: accuracy, or R² for a number.


def chain(*steps: tuple[str, str, dict[str, object]]) -> dict[str, object]:
    """Nodes from their names, operators and settings, each wired to the one before."""
    nodes: dict[str, object] = {}
    for index, (node, operator, settings) in enumerate(steps):
        inputs = {"table": steps[index - 1][0]} if index else {}
        nodes[node] = {"operator": operator, "inputs": inputs, "settings": settings}
    return nodes


def save_flow(path: Path, nodes: dict[str, object]) -> Path:
    path.write_text(json.dumps({"format": 1, "name": path.name, "seed": 42, "nodes": nodes}))
    return path


def run_flow_command(flow: Path) -> list[str]:
    options = ["--json", "--no-cache", "--workspace", str(flow.parent)]
    return [str(ROOT / "opflow"), "run", str(flow), *options]


def flow_and_file(name: str, folder: Path) -> tuple[Path, Path]:
    flow, shipped = folder / f"{name}.flow.json", ROOT / f"flows/{name}.flow.json"
    if shipped.exists():
        # It goes without its explanations, which the scripts do not compute either.
        nodes = json.loads(shipped.read_text())["nodes"]
        nodes = {node: nodes[node] for node in nodes if node in TRAINING_NODES}
        file = shipped.parent / nodes["read"]["settings"]["path"]
        nodes["read"]["settings"]["path"] = str(file)
    else:
        file = folder / f"{name}.csv"
        nodes = generated_nodes(name, file)
    return save_flow(flow, nodes), file


def generated_nodes(name: str, file: Path) -> dict[str, object]:
    data = FLOWS[name].data()
    pl.DataFrame(data.x).with_columns(y=data.y).write_csv(file, float_precision=5)
    return chain(
        ("read", "read-file", {"path": str(file)}),
        ("split", "split", {"test": 0.2}),
        ("roles", "set-roles", {"label": "y"}),
        ("learn", "mlp-classifier", FLOWS[name].settings()),
        ("score", "evaluate", {}),
    )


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
    seconds, output = fastest(run_flow_command(flow), cores, runs)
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

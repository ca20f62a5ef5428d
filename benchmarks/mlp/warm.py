"""Times one case once warm. As a script, it times one peer on that many cores."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from cases import CASES, ROOT
from peers import PEERS, can_train

# A peer trains again until it has had this many seconds, and its fastest run counts.
PEER_SECONDS = 0.7


@dataclass(frozen=True)
class Timing:
    seconds: float
    loss: float
    accuracy: float | None


def write_job(name: str, folder: Path) -> Path:
    """Saves a case's data and settings for WarmFit.java."""
    case, file, job = CASES[name], folder / f"{name}.floats", folder / f"{name}.json"
    data = case.data()
    np.column_stack([data.x, data.y]).T.astype("<f4").tofile(file)
    description = {
        "file": str(file),
        "rows": len(data.y),
        "testRows": data.test_rows,
        "classes": data.classes,
        "categories": data.categories,
        "settings": case.settings(),
        "runs": 2 if name == "fashion" else 40,
    }
    job.write_text(json.dumps(description))
    return job


def output_of(command: list[str], threads: int) -> str:
    limits = {f"{library}_NUM_THREADS": str(threads) for library in ("OMP", "OPENBLAS", "MKL")}
    done = subprocess.run(command, env=os.environ | limits, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def timing_from(command: list[str], threads: int) -> Timing:
    return Timing(**json.loads(output_of(command, threads)))


def time_everyone(name: str, folder: Path) -> dict[str, Timing]:
    """Opflow as it comes, and each peer at the better of one core and all cores."""
    cores = len(os.sched_getaffinity(0))
    program = ["benchmarks/run-java", "benchmarks/mlp/WarmFit.java"]
    ours = [*(str(ROOT / path) for path in program), str(write_job(name, folder))]
    timings = {"Opflow": timing_from(ours, cores)}
    for peer in PEERS:
        if can_train(peer, CASES[name]):
            runs = (
                timing_from([sys.executable, __file__, name, peer, str(threads)], threads)
                for threads in {1, cores}
            )
            timings[peer] = min(runs, key=lambda timing: timing.seconds)
    return timings


def time_peer(name: str, peer: str, threads: int) -> Timing:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])  # JAX has no other limit.
    case = CASES[name]
    x, y, test_x, test_y = case.data().for_peers()
    runs: list[float] = []
    fit = PEERS[peer](case, x, y)
    if peer == "JAX":
        fit()  # It compiles for these very shapes.
    else:
        PEERS[peer](replace(case, epochs=1), x[:2_000], y[:2_000])()
    while sum(runs) < PEER_SECONDS:
        start = time.perf_counter()
        loss, predict = fit()
        runs.append(time.perf_counter() - start)
    accuracy = float((predict(test_x) == test_y).mean()) if len(test_y) else None
    return Timing(min(runs), loss, accuracy)


if __name__ == "__main__":
    print(json.dumps(vars(time_peer(sys.argv[1], sys.argv[2], int(sys.argv[3])))))

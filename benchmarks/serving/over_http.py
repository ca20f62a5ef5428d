"""Predictions over HTTP, under wrk."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cases import CASES, ROOT, table

TOKEN = secrets.token_hex(16)
DIFFERENT_ROWS = 1_000
CORES = os.cpu_count() or 1


@dataclass(frozen=True)
class Traffic:
    folder: Path
    connections: int
    instances: int  # Rows in each request.


@dataclass(frozen=True)
class Load:
    rate: float  # Requests a second.
    median: float  # Milliseconds.
    p99: float
    failed: int


@contextmanager
def serving(command: list[str], folder: Path, probe: str) -> Iterator[str]:
    """Starts a server on a free port of this machine, and gives its address."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    variables = {"OPFLOW_TOKEN": TOKEN, "PIPELINES": str(folder), "OMP_NUM_THREADS": "1"}
    server = subprocess.Popen(
        [*command, "--port", str(port)],
        cwd=Path(__file__).parent,
        env=os.environ | variables,
        stdout=subprocess.DEVNULL,
    )
    try:
        await_answer(server, f"http://127.0.0.1:{port}{probe}")
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def await_answer(server: "subprocess.Popen[bytes]", address: str) -> None:
    request = urllib.request.Request(address, headers={"Authorization": f"Bearer {TOKEN}"})
    while server.poll() is None:
        try:
            urllib.request.urlopen(request).close()
            return
        except OSError:
            time.sleep(0.1)
    raise SystemExit("A server did not start.")


def write_bodies(traffic: Traffic, name: str) -> Path:
    count = max(DIFFERENT_ROWS, traffic.instances)
    rows = table(CASES[name].shape, count, seed=1).drop("id", "y").iter_slices(traffic.instances)
    bodies = traffic.folder / f"{name}.jsonl"
    with bodies.open("w") as lines:
        for some in rows:
            print(json.dumps({"instances": some.fill_null(0).to_dicts()}), file=lines)
    return bodies


def load(address: str, traffic: Traffic, name: str, seconds: int) -> Load:
    bodies = write_bodies(traffic, name)
    script = Path(__file__).with_name("requests.lua")
    command = ["wrk", "-t1", f"-c{traffic.connections}", f"-d{seconds}s", "-s", str(script)]
    command += [f"{address}/v1/models/{name}:predict", "--", str(bodies), TOKEN]
    outcome = Load(**json.loads(subprocess.check_output(command, text=True).splitlines()[-1]))
    if outcome.failed:
        raise SystemExit(f"{outcome.failed} requests to {name} failed.")
    return outcome


def time_opflow(traffic: Traffic, names: list[str], seconds: int) -> list[Load]:
    command = [str(ROOT / "opflow"), "serve", "--no-browser", "--workspace", str(traffic.folder)]
    with serving(command, traffic.folder, "/v1/models") as address:
        load(address, traffic, names[0], 10)  # Java compiles the server's code,
        loads = []
        for name in names:
            load(address, traffic, name, 3)  # and then the learner's.
            loads.append(load(address, traffic, name, seconds))
        return loads


def time_peer(traffic: Traffic, names: list[str], seconds: int) -> list[Load]:
    command = [sys.executable, "-m", "uvicorn", "peer_server:app", "--log-level", "warning"]
    with serving([*command, "--workers", str(CORES)], traffic.folder, "/docs") as address:
        load(address, traffic, names[0], 1)
        return [load(address, traffic, name, seconds) for name in names]


def report(traffic: Traffic, names: list[str], seconds: int, alone: bool) -> None:
    ours = time_opflow(traffic, names, seconds)
    theirs = [] if alone else time_peer(traffic, names, seconds)
    print("| Model | Requests a second | Median | 99th percentile | uvicorn | Its 99th | Ratio |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for index, (name, our) in enumerate(zip(names, ours, strict=True)):
        cells = [name, f"{our.rate:,.0f}", f"{our.median:.2f}", f"{our.p99:.2f}"]
        for their in theirs[index : index + 1]:
            cells += [f"{their.rate:,.0f}", f"{their.p99:.0f}", f"{our.rate / their.rate:.0f}×"]
        print(f"| {' | '.join(cells)} |")

"""Times a case in each tool, by one rule."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from case import Case, Node
from sales import Sales

TIMER = Path(__file__).with_name("Timer.java")
# The system is slow to hand out fresh memory, which would fall on whichever case grows the heap.
HEAP = "-Xms6g -Xmx6g -XX:+AlwaysPreTouch"
MIN_RUNS = 3
MIN_SECONDS = 0.2
MAX_SECONDS = 1.5
ONLY_ONCE_SECONDS = 5


class Refusal(Exception):
    """Opflow does not do this job on this table."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    rows: int | None


class Opflow:
    """A running JVM that times nodes, as a server would run them."""

    def __init__(self, folder: Path, timer: Path = TIMER) -> None:
        self.process = subprocess.Popen(
            [Path(__file__).parents[1] / "run-java", timer, folder],
            env={**os.environ, "OPFLOW_JAVA_OPTS": f"{HEAP} {os.getenv('OPFLOW_JAVA_OPTS', '')}"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def run(self, node: Node) -> Run:
        answer = self.ask(node)
        if "problem" in answer:
            raise Refusal(f"{node['operator']}: {answer['problem']}")
        return Run(answer["seconds"], answer["cpuSeconds"], next(iter(answer["rows"]), None))

    def forget_inputs(self) -> None:
        self.ask(None)

    def ask(self, request: Node | None) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise SystemExit("Opflow ended without an answer.")
        return json.loads(answer)

    def close(self) -> None:
        self.process.communicate()


def run_peer(job: Callable[[Sales], object], sales: Sales) -> Run:
    cpu_start, start = time.process_time(), time.perf_counter()
    result = job(sales)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    return Run(seconds, cpu_seconds, getattr(result, "shape", [None])[0])


def repeat(job: Callable[[], Run]) -> Run:
    """The median of the runs after the first. A job that takes very long runs only once."""
    first = job()
    warm = [first if first.seconds > ONLY_ONCE_SECONDS else job()]
    while (spent := sum(run.seconds for run in warm)) < MAX_SECONDS and (
        len(warm) < MIN_RUNS or spent < MIN_SECONDS
    ):
        warm.append(job())
    return Run(
        statistics.median(run.seconds for run in warm),
        statistics.mean(run.cpu_seconds for run in warm),
        warm[0].rows,
    )


def time_case(case: Case, sales: Sales, opflow: Opflow, tools: list[str]) -> dict[str, Run]:
    """The timing of each of the tools that can do the job."""
    if case.setup:
        case.setup(sales)
    runs = {}
    if "opflow" in tools:
        node = case.opflow(sales)
        runs["opflow"] = repeat(lambda: opflow.run(node))
    if "pandas" in tools:
        _ = sales.pandas
        runs["pandas"] = repeat(lambda: run_peer(case.pandas, sales))
    if "polars" in tools and (job := case.polars):
        _ = sales.polars
        runs["polars"] = repeat(lambda: run_peer(job, sales))
    sizes = {tool: run.rows for tool, run in runs.items() if run.rows is not None}
    if case.same_rows and len(set(sizes.values())) > 1:
        raise SystemExit(f"{case.name}: the tools give different numbers of rows: {sizes}")
    return runs

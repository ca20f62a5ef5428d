"""Times the tuning and explaining operators beside their scikit-learn twins, both warm."""

import argparse
import os
import sys
import time
import warnings
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

from jobs import GRID, JOBS, Job
from study import Study, generated, wine

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "data"))

from report import figure  # noqa: E402
from timing import Opflow, repeat, run_peer  # noqa: E402

EPOCHS_BY_ROWS = {1_000: 50, 100_000: 3}
GRID_ITERATIONS = {"adam": 50, "lbfgs": 100}
WARM_UPS = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="jobs such as grid or 'tune*'; default: all")
    parser.add_argument("--alone", action="store_true", help="leave scikit-learn out")
    parser.add_argument("--folder", type=Path, default=HERE / "target", help="keeps the data")
    return parser.parse_args()


def ask(opflow: Any, job: Job, study: Study) -> Any:
    answer = opflow.ask(study.flow(job.operator, job.settings))
    if "problem" in answer:
        raise SystemExit(f"{job.name}: {answer['problem']}")
    return answer


def time_opflow(opflow: Any, job: Job, study: Study) -> float:
    """Every run also trains the model first, so a quick job is not repeated for long."""
    seconds = [ask(opflow, job, study)["seconds"] for _ in range(WARM_UPS + 3)]
    return float(sorted(seconds[WARM_UPS:])[1])


def time_twin(job: Job, study: Study) -> float | None:
    if not (twin := job.twin):
        return None
    _ = study.model, study.test
    runs = [repeat(partial(run_peer, partial(twin, study), count)) for count in job.processes]
    return float(min(run.seconds for run in runs))


def cell(ours: float, theirs: float | None) -> str:
    if theirs is None:
        return str(figure(ours * 1e3))
    return f"{figure(ours * 1e3)} / {figure(theirs * 1e3)} = {theirs / ours:.1f}×"


def print_jobs(opflow: Any, jobs: list[Job], folder: Path, alone: bool) -> None:
    studies = [generated(folder, rows, epochs) for rows, epochs in EPOCHS_BY_ROWS.items()]
    print(f"| Operator | {' | '.join(f'{rows:,} rows' for rows in EPOCHS_BY_ROWS)} |")
    print("| --- | ---: | ---: |")
    for job in jobs:
        cells = [
            cell(time_opflow(opflow, job, study), None if alone else time_twin(job, study))
            for study in studies
        ]
        print(f"| {job.name} | {' | '.join(cells)} |", flush=True)


def print_grids(opflow: Any, folder: Path, alone: bool) -> None:
    assert GRID.twin
    print("| Solver | Time | Best RMSE |\n| --- | ---: | ---: |")
    if not alone:
        GRID.twin(wine(folder, "adam", 1), -1)  # Starts the worker processes.
    for solver, iterations in GRID_ITERATIONS.items():
        study = wine(folder, solver, iterations)
        ask(opflow, GRID, study)
        ours = ask(opflow, GRID, study)
        scores = [ours["report"]["best"]["score"]]
        theirs = None
        if not alone:
            start = time.perf_counter()
            scores.append(-GRID.twin(study, -1).best_score_)
            theirs = time.perf_counter() - start
        best = " / ".join(f"{score:.3f}" for score in scores)
        print(f"| {solver} | {cell(ours['seconds'], theirs)} | {best} |", flush=True)


def main() -> None:
    arguments = parse_arguments()
    # scikit-learn warns, in every process, that a fixed number of iterations did not converge.
    os.environ["PYTHONWARNINGS"] = "ignore"
    warnings.simplefilter("ignore")
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    patterns = arguments.only or ["*"]
    jobs = [job for job in [GRID, *JOBS] if any(fnmatch(job.name, one) for one in patterns)]
    opflow = Opflow(folder, HERE / "FlowTimer.java")
    print("Milliseconds for Opflow / scikit-learn.\n")
    if GRID in jobs:
        jobs.remove(GRID)
        print_grids(opflow, folder, arguments.alone)
        print()
    if jobs:
        print_jobs(opflow, jobs, folder, arguments.alone)
    opflow.close()


if __name__ == "__main__":
    main()

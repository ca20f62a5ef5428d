"""Times each classic operator beside its scikit-learn twin, both warm and on all cores."""

import argparse
import sys
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any

from cases import CASES, Case
from tables import LABELS, SHAPES, Generated
from twins import prepared

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "data"))

from case import node  # noqa: E402
from report import figure  # noqa: E402
from timing import Opflow, repeat, run_peer  # noqa: E402

SMALL_ROWS = 1_000


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="cases such as 'forest*'; default: all")
    parser.add_argument("--table", choices=list(SHAPES), default="numbers")
    parser.add_argument("--rows", nargs="+", type=int, help="default: each case's large, and 1000")
    parser.add_argument("--alone", action="store_true", help="leave scikit-learn out")
    parser.add_argument("--cpu", action="store_true", help="report the CPU time of all threads")
    parser.add_argument("--folder", type=Path, default=HERE / "target", help="keeps the data")
    return parser.parse_args()


def opflow_jobs(case: Case, table: Generated, opflow: Any) -> Iterator[Callable[[], Any]]:
    """The operator's node, which also answers for every row, and then the predict node."""
    label = case.label or "number"
    roles = {"label": label, "ignore": [other for other in LABELS if other != label]}
    rows = node("set-roles", roles, table=node("read-file", {"path": str(table.csv)}))
    learn = node(case.operator, case.settings, table=rows)
    yield lambda: opflow.run(learn)
    if case.label:
        predict = node("predict", {}, model={**learn, "output": "model"}, table=rows)
        yield lambda: opflow.run(predict)


def twin_jobs(case: Case, table: Generated) -> Iterator[Callable[[], Any]]:
    features = table.features
    twin = prepared(case.twin, features, case.scales)
    if case.label is None:
        fit = twin.fit_predict if case.operator == "k-means" else twin.fit_transform
        yield lambda: run_peer(fit, features)
        return
    labels = table.frame[case.label].to_numpy()
    predict = twin.predict_proba if case.label == "class" else twin.predict
    yield lambda: run_peer(lambda rows: (twin.fit(rows, labels), predict(rows)), features)
    yield lambda: run_peer(predict, features)


def cell(ours: float, theirs: float | None) -> str:
    if theirs is None:
        return figure(ours * 1e3)
    return f"{figure(ours * 1e3)} / {figure(theirs * 1e3)} = {theirs / ours:.1f}×"


def main() -> None:
    arguments = parse_arguments()
    patterns = arguments.only or ["*"]
    cases = [case for case in CASES if any(fnmatch(case.name, pattern) for pattern in patterns)]
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    opflow = Opflow(folder)

    @cache
    def table_of(rows: int) -> Generated:
        return Generated(arguments.table, rows, folder)

    def seconds(jobs: Iterator[Callable[[], Any]]) -> list[float]:
        runs = [repeat(job) for job in jobs]
        return [run.cpu_seconds if arguments.cpu else run.seconds for run in runs]

    print("Milliseconds for Opflow / scikit-learn. Fitting includes answering for every row.\n")
    print("| Operator | Rows | Fitting | Predicting |\n| --- | ---: | ---: | ---: |")
    for case in cases:
        for rows in arguments.rows or [case.large_rows, SMALL_ROWS]:
            ours = seconds(opflow_jobs(case, table_of(rows), opflow))
            theirs = [] if arguments.alone else seconds(twin_jobs(case, table_of(rows)))
            cells = [cell(time, theirs[job] if theirs else None) for job, time in enumerate(ours)]
            print(f"| {case.name} | {rows:,} | {' | '.join([*cells, ''][:2])} |", flush=True)
    opflow.close()


if __name__ == "__main__":
    main()

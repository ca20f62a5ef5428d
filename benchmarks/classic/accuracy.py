"""Test error of each learner beside its scikit-learn twin, both with their default settings.

Each argument is FILE:LABEL:KIND. The file is a CSV whose column `part` holds `train` or `test`, and
KIND is `classifier` or `regressor`. Error is 1 - accuracy, or sqrt(1 - R2). The ratio is the
geometric mean of (ours + 0.01) / (theirs + 0.01), so below 1 Opflow is the better. With several
seeds, each error is a mean over them, and the ratio has its standard error.
"""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import base, ensemble, linear_model, naive_bayes, neighbors, tree
from twins import prepared

OPFLOW = Path(__file__).resolve().parents[2] / "opflow"
TWINS = {
    "logistic-classifier": linear_model.LogisticRegression(max_iter=500),
    "linear-regressor": linear_model.Ridge(),
    "bayes-classifier": naive_bayes.GaussianNB(),
    "tree-classifier": tree.DecisionTreeClassifier(),
    "tree-regressor": tree.DecisionTreeRegressor(),
    "forest-classifier": ensemble.RandomForestClassifier(n_jobs=-1),
    "forest-regressor": ensemble.RandomForestRegressor(n_jobs=-1),
    "boosting-classifier": ensemble.HistGradientBoostingClassifier(),
    "boosting-regressor": ensemble.HistGradientBoostingRegressor(),
    "neighbours-classifier": neighbors.KNeighborsClassifier(),
    "neighbours-regressor": neighbors.KNeighborsRegressor(),
}


# Keeps a ratio of two tiny errors from deciding the mean.
FLOOR = 0.01


@dataclass(frozen=True)
class Job:
    file: Path
    label: str
    operator: str


def error(score: float, operator: str) -> float:
    return 1 - score if operator.endswith("classifier") else math.sqrt(1 - score)


def flow_of(jobs: list[Job]) -> dict[str, Any]:
    """The nodes of all jobs, of which the n-th is scored by the node `score-n`."""

    def below(above: str, operator: str, **settings: Any) -> dict[str, Any]:
        return {"operator": operator, "inputs": {"table": above}, "settings": settings}

    nodes: dict[str, Any] = {}
    tables = [(job.file, job.label) for job in jobs]
    for index, job in enumerate(jobs):
        table = tables.index((job.file, job.label))
        nodes[f"read-{table}"] = {"operator": "read-file", "settings": {"path": str(job.file)}}
        nodes[f"split-{table}"] = below(f"read-{table}", "split", column="part")
        nodes[f"roles-{table}"] = below(f"split-{table}", "set-roles", label=job.label)
        nodes[f"learn-{index}"] = below(f"roles-{table}", job.operator)
        nodes[f"score-{index}"] = below(f"learn-{index}", "evaluate")
    return nodes


def opflow_errors(jobs: list[Job], seed: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        flow = Path(folder, "accuracy.flow.json")
        flow.write_text(json.dumps({"format": 1, "seed": seed, "nodes": flow_of(jobs)}))
        command = [str(OPFLOW), "run", str(flow), "--json", "--no-cache", "--workspace", folder]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{done.stdout}{done.stderr}")
    results = json.loads(done.stdout)["nodes"]
    tests = [results[f"score-{index}"]["report"]["test"] for index in range(len(jobs))]
    return [
        error(test.get("accuracy", test.get("r2")), job.operator)
        for job, test in zip(jobs, tests, strict=True)
    ]


def twin_error(job: Job, seed: int) -> float:
    frame = pd.read_csv(job.file)
    is_test, labels = frame.pop("part") == "test", frame.pop(job.label)
    frame = frame.astype(dict.fromkeys(frame.select_dtypes(exclude="number"), "category"))
    estimator = base.clone(TWINS[job.operator])
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=seed)
    twin = prepared(estimator, frame, not job.operator.startswith(("tree", "forest", "boosting")))
    twin.fit(frame[~is_test], labels[~is_test])
    return error(twin.score(frame[is_test], labels[is_test]), job.operator)


def summary(ours: list[list[float]], theirs: list[list[float]]) -> str:
    """The cells for one operator, from its errors by table and seed."""
    ratios = (np.array(ours) + FLOOR) / (np.array(theirs) + FLOOR)
    by_seed = np.exp(np.log(ratios).mean(axis=0))
    by_table = (np.mean(ours, axis=1) + FLOOR) / (np.mean(theirs, axis=1) + FLOOR)
    seeds = len(by_seed)
    spread = f" ± {by_seed.std(ddof=1) / math.sqrt(seeds):.3f}" if seeds > 1 else ""
    return f"{statistics.geometric_mean(by_table):.3f}{spread} | {by_table.max():.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", metavar="FILE:LABEL:KIND")
    parser.add_argument("--only", default="*", help="operators such as 'forest*'")
    parser.add_argument("--seeds", type=int, default=1, help="how often each model is trained")
    arguments = parser.parse_args()
    jobs = [
        Job(Path(path).resolve(), label, operator)
        for path, label, kind in (table.rsplit(":", 2) for table in arguments.tables)
        for operator in TWINS
        if operator.endswith(kind) and fnmatch(operator, arguments.only)
    ]
    seeds = range(arguments.seeds)
    runs = [opflow_errors(jobs, seed) for seed in seeds]
    ours = {job: [run[index] for run in runs] for index, job in enumerate(jobs)}
    theirs = {job: [twin_error(job, seed) for seed in seeds] for job in jobs}
    for job in jobs:
        means = f"{statistics.mean(ours[job]):.4f} / {statistics.mean(theirs[job]):.4f}"
        print(f"{job.file.stem:16} {job.operator:24} {means}")
    print("\n| Operator | Error ratio | Worst table |\n| --- | ---: | ---: |")
    for operator in dict.fromkeys(job.operator for job in jobs):
        own = [job for job in jobs if job.operator == operator]
        cells = summary([ours[job] for job in own], [theirs[job] for job in own])
        print(f"| `{operator}` | {cells} |")


if __name__ == "__main__":
    main()

"""Test error of each learner beside its scikit-learn twin, both with their default settings.

Each argument is FILE:LABEL:KIND. The file is a CSV whose column `part` holds `train` or `test`, and
KIND is `classifier` or `regressor`. Error is 1 - accuracy, or sqrt(1 - R2). The ratio is the
geometric mean of (ours + 0.01) / (theirs + 0.01), so below 1 Opflow is the better.
"""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn import ensemble, linear_model, naive_bayes, neighbors, tree
from twins import prepared

OPFLOW = Path(__file__).resolve().parents[2] / "opflow"
TWINS = {
    "logistic-classifier": linear_model.LogisticRegression(max_iter=500),
    "linear-regressor": linear_model.Ridge(),
    "bayes-classifier": naive_bayes.GaussianNB(),
    "tree-classifier": tree.DecisionTreeClassifier(random_state=0),
    "tree-regressor": tree.DecisionTreeRegressor(random_state=0),
    "forest-classifier": ensemble.RandomForestClassifier(random_state=0, n_jobs=-1),
    "forest-regressor": ensemble.RandomForestRegressor(random_state=0, n_jobs=-1),
    "boosting-classifier": ensemble.HistGradientBoostingClassifier(random_state=0),
    "boosting-regressor": ensemble.HistGradientBoostingRegressor(random_state=0),
    "neighbours-classifier": neighbors.KNeighborsClassifier(),
    "neighbours-regressor": neighbors.KNeighborsRegressor(),
}


def error(score: float, operator: str) -> float:
    return 1 - score if operator.endswith("classifier") else math.sqrt(1 - score)


def opflow_errors(file: Path, label: str, operators: list[str]) -> dict[str, float]:
    def below(above: str, operator: str, **settings: Any) -> dict[str, Any]:
        return {"operator": operator, "inputs": {"table": above}, "settings": settings}

    nodes = {
        "read": {"operator": "read-file", "settings": {"path": str(file.resolve())}},
        "split": below("read", "split", column="part"),
        "roles": below("split", "set-roles", label=label),
    }
    for operator in operators:
        nodes[operator] = below("roles", operator)
        nodes[f"{operator}-score"] = below(operator, "evaluate")
    with tempfile.TemporaryDirectory() as folder:
        flow = Path(folder, "accuracy.flow.json")
        flow.write_text(json.dumps({"format": 1, "seed": 42, "nodes": nodes}))
        command = [str(OPFLOW), "run", str(flow), "--json", "--no-cache", "--workspace", folder]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{file}: {done.stdout}{done.stderr}")
    results = json.loads(done.stdout)["nodes"]
    scores = {operator: results[f"{operator}-score"]["report"]["test"] for operator in operators}
    return {
        operator: error(test.get("accuracy", test.get("r2")), operator)
        for operator, test in scores.items()
    }


def twin_error(file: Path, label: str, operator: str) -> float:
    frame = pd.read_csv(file)
    is_test, labels = frame.pop("part") == "test", frame.pop(label)
    frame = frame.astype(dict.fromkeys(frame.select_dtypes(exclude="number"), "category"))
    twin = prepared(TWINS[operator], frame, not operator.startswith(("tree", "forest", "boosting")))
    twin.fit(frame[~is_test], labels[~is_test])
    return error(twin.score(frame[is_test], labels[is_test]), operator)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", metavar="FILE:LABEL:KIND")
    ratios: dict[str, list[float]] = {}
    for table in parser.parse_args().tables:
        path, label, kind = table.rsplit(":", 2)
        operators = [operator for operator in TWINS if operator.endswith(kind)]
        for operator, ours in opflow_errors(Path(path), label, operators).items():
            theirs = twin_error(Path(path), label, operator)
            ratios.setdefault(operator, []).append((ours + 0.01) / (theirs + 0.01))
            print(f"{Path(path).stem:16} {operator:24} {ours:.4f} / {theirs:.4f}", flush=True)
    print("\n| Operator | Error ratio | Worst table |\n| --- | ---: | ---: |")
    for operator, values in ratios.items():
        print(f"| `{operator}` | {statistics.geometric_mean(values):.2f} | {max(values):.2f} |")


if __name__ == "__main__":
    main()

"""Runs the Python scripts that Opflow exports, and compares their results with Opflow's own.

    python scripts/export/check.py [NAME]...

The example flows draw other random numbers in Python, so their test scores must only agree as far
as chance allows. A flow without random draws must give the same scores and the same tables.
"""

import contextlib
import io
import json
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

import cases

ROOT = Path(__file__).resolve().parents[2]
EXACT = "exact"

# Two scores on other random rows each lie in an interval of their own, and the models differ too.
MODEL_MARGIN = 0.04


def opflow(*arguments: Any, workspace: Path) -> dict[str, Any]:
    command = [ROOT / "opflow", *arguments, "--json", "--workspace", workspace]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    result = dict(json.loads(done.stdout or "{}"))
    if done.returncode:
        sys.exit(f"opflow {arguments[0]} {arguments[1]}: {result.get('problems', done.stderr)}")
    return result


def prepare(flow: Path) -> tuple[Path, dict[str, Any], dict[str, Any]]:
    """Runs and exports a flow. What Opflow has written moves out of the script's way."""
    is_scored = '"evaluate"' in flow.read_text("utf-8")
    report = opflow("run", flow, workspace=flow.parent) if is_scored else {}
    exported = opflow("export", flow, "--python", script_of(flow), workspace=flow.parent)
    if name_of(flow) == EXACT:
        (flow.parent / "out").rename(flow.parent / "expected")
    return flow, report, exported


def name_of(flow: Path) -> str:
    return flow.name.removesuffix(".flow.json")


def is_component(flow: Path) -> bool:
    return "component" in json.loads(flow.read_text("utf-8"))


def script_of(flow: Path) -> Path:
    return flow.with_name(f"flow_{name_of(flow)}.py")


def run_script(script: Path) -> dict[str, Any]:
    with contextlib.redirect_stdout(io.StringIO()):
        return runpy.run_path(str(script))


def compare_scores(flow: Path, report: dict[str, Any], variables: dict[str, Any]) -> list[str]:
    faults = []
    for node, stated in json.loads(flow.read_text("utf-8"))["nodes"].items():
        if stated["operator"] != "evaluate":
            continue
        ours, theirs = report["nodes"][node]["report"], variables[re.sub(r"\W", "_", node)]
        part = "test" if "test" in ours else "validation"
        if name_of(flow) == EXACT:
            margins = {key: 1e-5 for key, figure in ours[part].items() if isinstance(figure, float)}
        else:
            metric = "accuracy" if "accuracy" in ours[part] else "r2"
            interval = ours[part]["intervals"][metric]
            margins = {metric: interval["high"] - interval["low"] + MODEL_MARGIN}
            own, other = ours[part][metric], theirs.loc[metric, part]
            print(f"{name_of(flow):14} {node:18} {metric:9} Opflow {own:.3f}  Python {other:.3f}")
        for metric, margin in margins.items():
            own, other = ours[part][metric], theirs.loc[metric, part]
            if not abs(own - other) <= margin * max(1, abs(own)):
                faults.append(f"{name_of(flow)}, {node}: {metric} is {other}, not {own}")
    return faults


def compare_tables(folder: Path) -> list[str]:
    readers = {".parquet": pd.read_parquet, ".csv": pd.read_csv, ".json": read_json}
    expected = sorted((folder / "expected").iterdir())
    faults = []
    for file in expected:
        read: Any = readers.get(file.suffix, pd.read_excel)
        own, other = comparable(read(file)), comparable(read(folder / "out" / file.name))
        try:
            pd.testing.assert_frame_equal(other, own, check_like=True, check_dtype=False, atol=1e-5)
        except AssertionError as difference:
            faults.append(f"{file.name}: {difference}")
    print(f"{EXACT:14} {len(expected) - len(faults)} of {len(expected)} tables are the same")
    return faults


def read_json(file: Path) -> pd.DataFrame:
    return pd.DataFrame(json.loads(file.read_text("utf-8")))


def comparable(table: pd.DataFrame) -> pd.DataFrame:
    """Numbers as floats, and all else as text."""

    def cells(column: pd.Series) -> pd.Series:
        if column.isna().all() or pd.api.types.is_any_real_numeric_dtype(column):
            return column.astype(float)
        return column.astype(object).where(column.notna(), "").map(str)

    return table.apply(cells)


def main(folder: Path, wanted: list[str]) -> list[str]:
    shutil.copytree(ROOT / "flows", folder, dirs_exist_ok=True)
    cases.write_data(folder)
    for name, content in {EXACT: cases.exact_flow(), "random": cases.random_flow()}.items():
        (folder / f"{name}.flow.json").write_text(json.dumps(content), "utf-8")
    flows = [
        flow
        for flow in sorted(folder.glob("*.flow.json"))
        if name_of(flow) in wanted or (not wanted and not is_component(flow))
    ]

    subprocess.run([ROOT / "opflow", "--version"], check=True)  # Builds, if need be.
    faults = []
    with ThreadPoolExecutor(1) as opflow_runs:
        for flow, report, exported in opflow_runs.map(prepare, flows):
            faults += compare_scores(flow, report, run_script(script_of(flow)))
            if name_of(flow) in (EXACT, "random"):
                faults += [str(caveat) for caveat in exported["caveats"] if caveat["isLeftOut"]]
            if name_of(flow) == EXACT:
                faults += compare_tables(folder)
    return faults


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)  # Such as that a solver has not converged.
    warnings.simplefilter("error", FutureWarning)
    warnings.filterwarnings("error", "Scoring failed")  # A search would go on with its first trial.
    scratch = Path(tempfile.mkdtemp(prefix="opflow-export-"))
    print(f"The flows and scripts are in {scratch} until all has passed.")
    if found := main(scratch, sys.argv[1:]):
        sys.exit("\n".join(found))
    shutil.rmtree(scratch)

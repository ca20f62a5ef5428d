"""Times a whole flow, from a CSV file to a scored one, with a heap that the table outgrows."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from client import OPFLOW, ROOT, Editor, editing, environment, serving
from sales import Sales, make

HERE = Path(__file__).resolve().parent
HEAP = "2g"
STEPS: dict[str, tuple[str, dict[str, object]]] = {
    "read": ("read-file", {"path": "sales.csv"}),
    "split": ("split", {"test": 0.2, "stratify": "sold"}),
    "roles": ("set-roles", {"label": "sold", "ignore": ["id", "customer", "day", "product"]}),
    "impute": ("impute", {"method": "mean"}),
    "scale": ("scale", {}),
    "learn": ("mlp-classifier", {"preset": "textbook", "maxIterations": 1}),
    "score": ("evaluate", {}),
    "write": ("write-file", {"path": "scored.csv"}),
}


def csv(sales: Sales) -> Path:
    """Unlike Sales.csv, this keeps no table in this process."""
    return sales.file("sales.csv", lambda path: make(sales.rows, sales.shape).write_csv(path))


def write_flow(sales: Sales) -> Path:
    nodes: dict[str, object] = {}
    source: dict[str, str] = {}
    for node, (operator, settings) in STEPS.items():
        nodes[node] = {"operator": operator, "inputs": source, "settings": settings}
        source = source if operator == "evaluate" else {"table": node}
    flow = csv(sales).with_name("scale.flow.json")
    flow.write_text(json.dumps({"format": 1, "nodes": nodes}))
    shutil.rmtree(sales.folder / ".opflow", ignore_errors=True)
    return flow


def time_command_line(sales: Sales, *options: str) -> str:
    command = [OPFLOW, "run", str(write_flow(sales)), "--json", "--workspace", str(sales.folder)]
    start = time.perf_counter()
    output = subprocess.check_output([*command, *options], env=environment(HEAP))
    seconds = time.perf_counter() - start
    nodes = json.loads(output)["nodes"]
    each = ", ".join(f"{name} {node['seconds']:.1f}" for name, node in nodes.items())
    return f"{seconds:.1f} s ({each}), accuracy {nodes['score']['report']['test']['accuracy']:.4f}"


def time_spark(sales: Sales) -> str:
    """On a master and two workers of this machine. Connecting counts as part of the first node."""
    subprocess.check_call([ROOT / "scripts/build-engine"])
    subprocess.check_call([ROOT / "scripts/build-spark"])
    with tempfile.TemporaryDirectory() as home:
        command = [str(ROOT / "scripts/spark-cluster"), home]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as cluster:
            try:
                assert cluster.stdout is not None
                master = cluster.stdout.readline().strip()
                return time_command_line(sales, "--spark", master, "--spark-conf=spark.cores.max=2")
            finally:
                cluster.terminate()


def time_script(sales: Sales) -> str:
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, str(HERE / "scale_peer.py"), str(csv(sales))])
    return f"{time.perf_counter() - start:.1f} s, {output.decode().strip()}"


def page(editor: Editor, first: int, order: dict[str, object] | None = None) -> float:
    rows, columns = {"first": first, "count": 100}, {"first": 0, "count": 40}
    return editor.milliseconds(
        "ReadPage", node="scale", port="table", rows=rows, columns=columns, order=order
    )


def summary(times: list[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"


def use_editor(editor: Editor, sales: Sales) -> str:
    editor.ask("Start", targets=[])
    while_running: list[float] = []
    while editor.running or len(while_running) < 2:
        time.sleep(0.1)
        while_running.append(editor.milliseconds("DescribeForm", node="split"))
    places = range(0, sales.rows, sales.rows // 20)
    pages = [page(editor, first) for first in places]
    order: dict[str, object] = {"column": "price", "descending": True}
    first_sorted, *later = [page(editor, first, order) for first in places]
    return (
        f"a form during the run: {summary(while_running)}; a page: {summary(pages)}; "
        f"sorting: {first_sorted:.0f} ms; a sorted page: {summary(later)}"
    )


def time_editor(sales: Sales) -> str:
    flow = write_flow(sales)
    with serving(sales.folder, HEAP) as address, editing(address, flow) as editor:
        return use_editor(editor, sales)


WAYS: dict[str, Callable[[Sales], str]] = {
    "run": time_command_line,
    "editor": time_editor,
    "spark": time_spark,
    "script": time_script,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", type=int, default=[1_000_000, 10_000_000])
    parser.add_argument("--ways", nargs="+", choices=list(WAYS), default=list(WAYS))
    parser.add_argument("--folder", type=Path, default=HERE / "target", help="keeps the data")
    arguments = parser.parse_args()
    for rows in arguments.rows:
        for way in arguments.ways:
            result = WAYS[way](Sales(rows, arguments.folder.resolve()))
            print(f"{rows:,} rows, {way}: {result}", flush=True)


if __name__ == "__main__":
    main()

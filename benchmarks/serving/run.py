"""Times predictions over HTTP and on files, beside scikit-learn pipelines."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import over_http
from cases import CASES, ROOT, new_rows, train

HERE = Path(__file__).resolve().parent
SMALL_FILE = 10_000  # Rows; the time of such a file is the best of three runs.


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["http", "files", "prepare"])
    parser.add_argument("only", nargs="*", help=f"of {', '.join(CASES)}; default: all")
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 1_000_000])
    parser.add_argument("--peers", nargs="*", default=["pandas", "polars"], help="for files")
    parser.add_argument("--connections", type=int, default=32)
    parser.add_argument("--instances", type=int, default=1, help="rows in each request")
    parser.add_argument("--seconds", type=int, default=6, help="of load on each model")
    parser.add_argument("--alone", action="store_true", help="leave Python out")
    parser.add_argument("--folder", type=Path, default=HERE / "target", help="keeps the data")
    return parser.parse_args()


def seconds_of(command: list[str], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def file_of(folder: Path, name: str, rows: int) -> tuple[Path, int]:
    """A wide file has a tenth of the rows, and so about as many cells as the others."""
    shape = CASES[name].shape
    rows = rows // 10 if shape == "wide" and rows > SMALL_FILE else rows
    return new_rows(folder, shape, rows), rows


def time_file(folder: Path, name: str, wanted_rows: int, peers: list[str]) -> list[str]:
    source, rows = file_of(folder, name, wanted_rows)
    runs = 3 if rows <= SMALL_FILE else 1
    target = str(folder / "scored.csv")
    command = [str(ROOT / "opflow"), "predict", str(folder / f"models/{name}.opmodel"), str(source)]
    ours = seconds_of([*command, "-o", target, "--workspace", str(folder)], runs)
    cells = [name, f"{rows:,}", f"{ours:.2f}"]
    for peer in peers:
        script = [sys.executable, str(HERE / "peer.py"), peer, str(folder / f"{name}.joblib")]
        theirs = seconds_of([*script, str(source), target], runs)
        cells.append(f"{theirs:.2f} = {theirs / ours:.1f}×")
    return cells


def main() -> None:
    arguments = parse_arguments()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    names = arguments.only or list(CASES)
    for name in names:
        train(folder, name)
    if arguments.job == "http":
        traffic = over_http.Traffic(folder, arguments.connections, arguments.instances)
        over_http.report(traffic, names, arguments.seconds, arguments.alone)
    elif arguments.job == "files":
        peers = [] if arguments.alone else arguments.peers
        print(f"| {' | '.join(['Model', 'Rows', 'Opflow', *peers])} |")
        print("| --- |" + " ---: |" * (2 + len(peers)))
        for rows in arguments.rows:
            for name in names:
                print(f"| {' | '.join(time_file(folder, name, rows, peers))} |", flush=True)
    else:
        for rows in arguments.rows:
            for name in names:
                file_of(folder, name, rows)


if __name__ == "__main__":
    main()

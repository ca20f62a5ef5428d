"""Times Opflow's data operators beside pandas (with scikit-learn) and Polars.

Each file cases_FAMILY.py or cases_FAMILY_PART.py in this folder holds a list CASES. The variable
SHAPE picks another table than the plain one: wide, text or categories.
"""

import argparse
import importlib
import sys
from fnmatch import fnmatch
from pathlib import Path

from case import Case
from report import TOOLS, Seconds, markdown, milliseconds
from sales import Sales
from shapes import CHOSEN
from timing import Opflow, Refusal, time_case

HERE = Path(__file__).resolve().parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="families, or cases such as 'scale*'; default: all")
    parser.add_argument("--rows", nargs="+", type=int, default=CHOSEN.sizes)
    parser.add_argument("--tools", nargs="+", choices=list(TOOLS), default=list(TOOLS))
    parser.add_argument("--cpu", action="store_true", help="report the CPU time of all threads")
    parser.add_argument("--folder", type=Path, default=HERE / "target", help="keeps the data")
    return parser.parse_args()


def find_cases(patterns: list[str]) -> list[Case]:
    return [
        case
        for file in sorted(HERE.glob("cases_*.py"))
        for case in importlib.import_module(file.stem).CASES
        if file.stem.split("_")[1] in patterns or any(fnmatch(case.name, each) for each in patterns)
    ]


def main() -> None:
    arguments = parse_arguments()
    cases = find_cases(arguments.only or ["*"])
    if not cases:
        raise SystemExit(f"No family or case matches {' '.join(arguments.only)}.")
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    sizes = sorted(arguments.rows)
    results: dict[str, Seconds] = {}
    opflow = Opflow(folder)
    for rows in sizes:
        sales = Sales(rows, folder)
        opflow.forget_inputs()
        for case in cases:
            if rows <= (case.max_rows or rows):
                try:
                    runs = time_case(case, sales, opflow, arguments.tools)
                except Refusal as refusal:
                    print(f"{case.name}, {rows:,} rows: {refusal}", file=sys.stderr)
                    continue
                seconds = {
                    tool: run.cpu_seconds if arguments.cpu else run.seconds
                    for tool, run in runs.items()
                }
                results.setdefault(case.name, {})[rows] = seconds
                print(f"{case.name}, {rows:,} rows: {milliseconds(seconds)} ms", file=sys.stderr)
    opflow.close()
    print(markdown(results, sizes))


if __name__ == "__main__":
    main()

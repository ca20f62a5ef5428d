"""Small flows whose scripts must write the same tables as Opflow does."""

import csv
import json
import random
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import pandas as pd

Link = tuple[str, dict[str, Any]]

# A name and a text that would end a careless string, comment or query.
ODD = 'it\'s "odd" \\ {x} # 宽'
COLOURS = ["red", "Red", "green", ODD, "=1+1"]


def write_data(folder: Path) -> None:
    """A table with every type and with gaps, and files as people really save them."""
    draw = random.Random(1)
    rows = []
    for number in range(240):
        size, count, colour = draw.gauss(3, 2), draw.randrange(6), draw.randrange(len(COLOURS))
        seen = datetime(2024, 2, 20) + timedelta(seconds=draw.randrange(40_000_000))
        signal = size / 2 - count / 3 + colour / 2 + draw.gauss(0, 0.5)
        cells = {
            "size": round(size, 3),
            ODD: count,
            "colour": COLOURS[colour],
            "member": draw.random() < 0.4,
            "day": seen.date().isoformat(),
            "seen": seen.isoformat(),
        }
        rows.append(
            {name: None if draw.random() < 0.1 else cell for name, cell in cells.items()}
            | {"mass": round(draw.uniform(1, 9), 2), "price": round(2**signal, 4)}
            | {"buys": "yes" if signal > 2 else "no", "use": "test" if number % 4 else "train"}
        )
    with (folder / "shop.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    (folder / "shop.json").write_text(json.dumps({"page": {"rows": rows}}), encoding="utf-8")
    table = pd.DataFrame(rows).drop(columns="colour")
    table.to_parquet(folder / "shop.parquet")
    table.to_excel(folder / "shop.xlsx", sheet_name="Q1", startrow=2, startcol=1, index=False)
    with closing(sqlite3.connect(folder / "shop.db")) as database:
        table.to_sql("sold items", database, index=False)
    (folder / "report.csv").write_text(
        "Sales report\n\n"
        "Tag;Preis;Anteil; Ort ;Ort;Code;Menge;Kosten\n"
        "31.01.2024;1,5;12%; Köln ;NA;007;NA;1.234,50 €\n"
        "01.02.2024;2,25;7,5%;Zürich;Süd;012;3;17,00 €\n"
        ";;;;;;;\n"
        "15.02.2024;n/a;100%;München;Süd;120;4;-2,10 €\n",
        encoding="cp1252",
    )
    for month in (1, 2):
        (folder / f"month-{month}.txt").write_text(f"a\tb\n{month}\t1/{month + 20}/2024 9:05\n")
    (folder / "bare.txt").write_text("1  2.5 x\n3  4.5 y\n5  6.5 y\n")


READERS: dict[str, Link] = {
    "shop": ("read-file", {"path": "shop.csv"}),
    "json": ("read-file", {"path": "shop.json"}),
    "parquet": ("read-file", {"path": "shop.parquet"}),
    "sheet": ("read-file", {"path": "shop.xlsx"}),
    "report": ("read-file", {"path": "report.csv", "encoding": "windows-1252"}),
    "months": ("read-file", {"path": "month-*.txt"}),
    "bare": ("read-file", {"path": "bare.txt", "header": False}),
    "sqlite": ("read-database", {"system": "sqlite", "file": "shop.db", "table": "sold items"}),
}

STATISTICS = "sum mean median min max deviation count distinct missing mode first last"
DATE_PARTS = "year quarter month week day weekday day-of-year weekend hour minute second"
RULES = [
    {"conditions": [{"column": "size", "test": "between", "value": 1, "upTo": 2.5}], "then": ODD},
    {"conditions": [{"column": "seen", "test": "at-most", "value": "2024-06-01"}]},
    {"conditions": [{"column": "colour", "test": "less", "value": "Red"}], "thenColumn": ODD},
    {"conditions": [{"column": "member", "test": "not-equals", "value": True}], "then": "guest"},
]
CONDITIONS = [
    {"column": "colour", "test": "not-contains", "value": "R", "ignoreCase": True},
    {"column": "colour", "test": "one-of", "values": [ODD, "x"]},
]
SUMMARIES = [{"column": ODD, "statistic": name} for name in STATISTICS.split()] + [
    {"column": "colour", "statistic": name} for name in ("min", "mode", "last")
]
QUERY = """SELECT colour, max(day) - min(day) AS span, count(*) AS n
FROM input -- '
GROUP BY 1 ORDER BY 1"""
BY_COLOUR: Link = ("aggregate", {"groupBy": "colour", "summaries": {"column": "mass"}})
SPLIT: Link = ("split", {"column": "use"})

# Each chain starts at the shop's table.
TABLES: list[list[Link]] = [
    [("filter", {"conditions": CONDITIONS, "match": "any", "expression": "size > mass"})],
    [("filter", {"conditions": CONDITIONS, "action": "remove"}), ("drop-missing", {})],
    [("sort", {"by": [{"column": "colour", "descending": True}, {"column": "day"}]})],
    [SPLIT, ("distinct", {"columns": ["colour", "member"], "keep": "last"})],
    [SPLIT, ("sample", {"method": "last", "rows": 7})],
    [("split", {"time": "mass", "validation": 0.15})],
    [SPLIT, ("aggregate", {"groupBy": ["member"], "summaries": SUMMARIES})],
    [("aggregate", {"summaries": {"column": "day", "statistic": "max"}})],
    [("pivot", {"groupBy": "member", "column": ODD, "values": "size", "prefix": "n"})],
    [("pivot", {"groupBy": "day", "column": "colour"})],
    [("unpivot", {"columns": ["size", ODD], "dropMissing": True})],
    [("select", {"columns": ["mass", ODD, "size"]}), ("reorder", {"columns": "size"})],
    [("rename", {"names": {"size": "mass", "mass": "size"}})],
    [("date-parts", {"parts": DATE_PARTS.split(), "removeOriginal": True})],
    [("if-then", {"rules": RULES, "otherwiseColumn": "colour"})],
    [("replace-values", {"columns": ODD, "replacements": [{"find": 2, "with": 0.5}, {"with": 2}]})],
    [("replace-values", {"columns": "colour", "replacements": [{"find": "red"}, {"with": "x"}]})],
    [
        (
            "replace-values",
            {"columns": "colour", "replacements": {"find": "r", "with": "\\1"}}
            | {"scope": "piece", "ignoreCase": True},
        )
    ],
    [("convert-type", {"columns": "size", "type": "integer", "rounding": "nearest"})],
    [
        ("convert-type", {"columns": [ODD, "member", "day"], "type": "text"}),
        ("convert-type", {"columns": [ODD, "colour"], "type": "integer", "invalid": "missing"}),
        ("convert-type", {"columns": ["day", "seen"], "type": "date"}),
    ],
    [("formula", {"column": ODD, "expression": "(day - DATE '2024-01-01') // 7 + size / 2"})],
    [SPLIT, ("sql", {"query": QUERY})],
]

CLASSES: list[Link] = [SPLIT, ("set-roles", {"label": "buys", "ignore": ["price"]})]
NUMBERS: list[Link] = [SPLIT, ("set-roles", {"label": "price", "ignore": ["buys"]})]
TIGHT = {"tolerance": 1e-9}

FITTED: list[list[Link]] = [
    [*CLASSES, ("impute", {"method": "mode", "indicators": True}), ("scale", {})],
    [*CLASSES, ("impute", {"method": "median", "columns": ["size", ODD]})],
    [*CLASSES, ("impute", {"method": "constant"}), ("scale", {"method": "minmax"})],
    [*CLASSES, ("clip", {"method": "iqr", "factor": 0.5}), ("scale", {"method": "robust"})],
    [*CLASSES, ("log-transform", {}), ("clip", {"lower": 0.1})],
    [*CLASSES, ("quantile-transform", {"columns": "size", "quantiles": 20})],
    [*CLASSES, ("bin", {"bins": 4}), ("encode", {})],
    [*CLASSES, ("bin", {"method": "width", "output": "index"}), ("polynomial", {})],
    [*CLASSES, ("encode", {"columns": ["colour", ODD], "maxCategories": 3})],
    [*CLASSES, ("encode", {"method": "ordinal"})],
    [*CLASSES, ("encode", {"method": "count"})],
    [*CLASSES, ("select-features", {"method": "f-test", "keep": 2})],
    [*CLASSES, ("select-features", {"method": "correlation", "maxCorrelation": 0.5})],
    [*CLASSES, ("pca", {"components": 2})],
    [*CLASSES, ("encode", {}), ("scale", {}), ("logistic-classifier", TIGHT)],
    [*CLASSES, ("logistic-classifier", TIGHT | {"classWeights": "balanced", "l2": 3})],
    [*CLASSES, ("logistic-classifier", TIGHT), ("threshold", {"goal": "fixed", "threshold": 0.3})],
    [*CLASSES, ("select", {"columns": ["mass", "buys"]}), ("bayes-classifier", {})],
    [*NUMBERS, ("linear-regressor", {"targetTransform": "log"})],
    [*NUMBERS, ("pca", {"keepColumns": True}), ("neighbours-regressor", {})],
    [SPLIT, ("set-roles", {"label": "price", "weight": "mass"}), ("linear-regressor", {})],
]

RARE_CLASS = "if(use = 'train' AND mass > 8.8, 'maybe', buys)"

MODEL_READERS = {"threshold", "tune", "cross-validate", "importance"}


class Flow:
    """Chains of nodes, each of which ends in a file."""

    def __init__(self) -> None:
        self.nodes: dict[str, Any] = {}

    def add(self, link: Link, **inputs: Any) -> str:
        name = f"{link[0]}-{len(self.nodes)}"
        self.nodes[name] = {"operator": link[0], "settings": link[1], "inputs": inputs}
        return name

    def chain(self, start: str, links: list[Link]) -> str:
        for link in links:
            start = self.add(link, **{"model" if link[0] in MODEL_READERS else "table": start})
        return start

    def write(self, node: str, ending: str = "json") -> None:
        self.add(("write-file", {"path": f"out/{node}.{ending}"}), table=node)


def exact_flow() -> dict[str, Any]:
    """All that involves no random draw."""
    flow = Flow()
    sources = {name: flow.add(reader) for name, reader in READERS.items()}
    shop = sources["shop"]
    for source in sources.values():
        flow.write(source)
    for ending in ("csv", "parquet", "xlsx"):
        flow.write(shop, ending)
    for links in TABLES + FITTED:
        flow.write(flow.chain(shop, links))

    renamed = flow.chain(shop, [("rename", {"names": {"colour": "tint"}})])
    some = flow.chain(renamed, [("sample", {"method": "first", "rows": 4})])
    for kind in ("left", "inner", "right", "full", "semi", "anti"):
        join: Link = ("join", {"on": "colour", "rightOn": "tint", "kind": kind})
        flow.write(flow.add(join, table=flow.chain(shop, [BY_COLOUR]), right=some))
    flow.write(flow.add(("union", {"sourceColumn": ODD + "!"}), table=[some, shop]))
    flow.write(flow.add(("split", {}), table=shop, test=sources["json"]))

    # Raw rows must go through the steps before the pipeline, and through those in it.
    before: list[Link] = [("formula", {"column": "ratio", "expression": "size / mass"}), *NUMBERS]
    between: list[Link] = [("scale", {}), ("drop-missing", {"columns": "size"}), ("impute", {})]
    after: list[Link] = [("formula", {"expression": "ratio * mass"}), ("linear-regressor", {})]
    model = flow.chain(shop, before + between + after)
    flow.write(flow.add(("predict", {}), model=model, table=sources["json"]))
    flow.add(("evaluate", {}), table=model)
    for learner in [name for name in flow.nodes if name.startswith("logistic")]:
        flow.add(("evaluate", {}), table=learner)
    return {"format": 1, "name": ODD + '"""\nimport os', "nodes": flow.nodes}


def random_flow() -> dict[str, Any]:
    """The operators that the example flows lack, and whose results depend on random draws."""
    flow = Flow()
    shop = flow.add(READERS["shop"])
    split: Link = ("split", {"test": 0.4, "stratify": "buys"})
    classes = flow.chain(shop, [split, CLASSES[1]])
    numbers = flow.chain(shop, [("split", {"test": 0.4, "group": "day"}), NUMBERS[1]])
    chains: list[tuple[str, list[Link]]] = [
        (classes, [("balance", {"method": "smote"}), ("logistic-classifier", {})]),
        (classes, [("encode-target", {}), ("boosting-classifier", {"maxIterations": 30})]),
        (classes, [("select-features", {"keep": 3}), ("neighbours-classifier", {})]),
        (classes, [("k-means", {"starts": 1}), ("logistic-classifier", {}), ("threshold", {})]),
        (classes, [("tree-classifier", {}), ("threshold", {"folds": 2})]),
        (numbers, [("forest-regressor", {"trees": 20, "targetTransform": "log1p"})]),
    ]
    for start, links in chains:
        flow.add(("evaluate", {}), table=flow.chain(start, links))

    # One class is in no test row, and in a single training row, so that some folds lack it.
    relabel: Link = ("formula", {"column": "buys", "expression": RARE_CLASS})
    rare = flow.chain(shop, [relabel, *CLASSES])
    flow.add(("evaluate", {}), table=flow.chain(rare, [("tree-classifier", {})]))
    boosting: Link = ("boosting-classifier", {"maxIterations": 30})
    flow.add(("evaluate", {}), table=flow.chain(rare, [boosting]))
    logistic = flow.add(("logistic-classifier", {}), table=rare)
    flow.add(("importance", {"repeats": 1}), model=logistic)
    flow.add(("cross-validate", {"folds": 2}), model=logistic)
    grid = {"space": {f"{logistic}.l2": [0.1, 1]}, "search": "grid", "metric": "rocAuc"}
    flow.add(("tune", grid), model=logistic)

    scale = flow.add(("scale", {}), table=numbers)
    model = flow.add(("linear-regressor", {"targetTransform": "log"}), table=scale)
    space = {f"{scale}.method": ["standard", "robust"]}
    space |= {f"{model}.l2": {"min": 0.1, "max": 10, "log": True}}  # type: ignore[dict-item]
    tuned = flow.add(("tune", {"space": space, "search": "random", "trials": 3}), model=model)
    flow.add(("evaluate", {}), table=tuned)
    flow.add(("evaluate", {}), table=flow.add(("cross-validate", {"folds": 3}), model=model))
    flow.add(("gate", {"metric": "r2", "atLeast": 0}), table=tuned)
    return {"format": 1, "name": "Random draws", "nodes": flow.nodes}

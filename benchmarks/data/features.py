"""Each operator as the last node of a flow that reads the sales table."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from client import OPFLOW

Nodes = dict[str, dict[str, Any]]


def fed(operator: str, source: str, **settings: object) -> dict[str, Any]:
    return {"operator": operator, "inputs": {"table": source}, "settings": settings}


INPUTS: Nodes = {
    "raw": {"operator": "read-file", "settings": {"path": "sales.csv"}},
    "few": fed("sample", "raw", method="first", rows=200),
    "split": fed("split", "raw"),
    "classes": fed("set-roles", "split", label="sold", ignore=["id", "customer", "day"]),
    "numbers": fed("set-roles", "split", label="x6", ignore=["id", "customer", "day"]),
    "scored": fed("mlp-classifier", "classes", preset="textbook", maxIterations=1),
}


@dataclass(frozen=True)
class Feature:
    name: str
    node: dict[str, Any]

    def nodes(self) -> Nodes:
        """The node, under the name "timed", and those that lead to it."""
        return with_sources("timed", self.node)


def with_sources(name: str, node: dict[str, Any]) -> Nodes:
    nodes = {name: node}
    for sources in node.get("inputs", {}).values():
        for source in sources if isinstance(sources, list) else [sources]:
            nodes |= with_sources(source, INPUTS[source])
    return nodes


def flow(nodes: Nodes) -> dict[str, Any]:
    return {"format": 1, "nodes": nodes}


def wires(ports: list[dict[str, str]], table: str) -> dict[str, object]:
    def source(port: dict[str, str]) -> object:
        if port["type"] == "model":
            return "scored"
        return [table, table] if port["arity"] == "many" else table

    return {
        port["name"]: source(port)
        for port in ports
        if port["type"] == "model" or (port["name"] in ("table", "right") and table != "-")
    }


def read_features() -> list[Feature]:
    listed = json.loads(subprocess.check_output([OPFLOW, "operators", "--json"]))
    ports = {operator["id"]: operator["ports"]["inputs"] for operator in listed}
    features = []
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        if not line.startswith("#"):
            operator, table, *rest = line.split(" ", 2)
            settings = json.loads(rest[0]) if rest else {}
            inputs = wires(ports[operator], table)
            name = f"{operator} {Path(settings.get('path', '')).suffix}".strip()
            node = {"operator": operator, "inputs": inputs, "settings": settings}
            features.append(Feature(name, node))
    if untimed := ports.keys() - {feature.node["operator"] for feature in features}:
        raise SystemExit(f"features.txt has no line for {', '.join(sorted(untimed))}.")
    return features

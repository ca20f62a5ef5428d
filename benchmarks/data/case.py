"""What a benchmark case is: one job, written for Opflow and for its peers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sales import Sales

Node = dict[str, Any]


def node(operator: str, settings: dict[str, Any], **inputs: Node | list[Node]) -> Node:
    """An operator with its settings, and with the nodes that feed each of its ports."""
    wires = {port: fed if isinstance(fed, list) else [fed] for port, fed in inputs.items()}
    return {"operator": operator, "settings": settings, "inputs": wires}


def table(sales: Sales) -> Node:
    """The node that gives the sales table."""
    return node("read-file", {"path": str(sales.csv)})


@dataclass(frozen=True)
class Case:
    """One job. Of Opflow's nodes only the last is timed; of a peer, the whole call."""

    name: str
    opflow: Callable[[Sales], Node]
    pandas: Callable[[Sales], object]
    polars: Callable[[Sales], object] | None = None
    setup: Callable[[Sales], object] | None = None
    """Runs untimed before the tools do, to make files or to fill a functools.cache."""
    max_rows: int | None = None
    """Larger tables are skipped, where a peer would take minutes."""
    same_rows: bool = True
    """Whether a peer's table must have as many rows as Opflow's."""

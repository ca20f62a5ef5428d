"""The three ways to run a node: in the editor, over HTTP and from the command line.

Each gives a function that runs one feature, whose inputs are in the cache already. That function
raises a TimeoutError after PATIENCE seconds, and a Refusal if the node does not finish.
"""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

from client import HEADERS, OPFLOW, Editor, editing, environment, serving
from features import INPUTS, Feature, Nodes, flow
from timing import Refusal

HEAP = "4g"
PATIENCE = 30
Runner = Callable[[Feature], object]


def write_flow(workspace: Path, nodes: Nodes) -> Path:
    path = workspace / "timed.flow.json"
    path.write_text(json.dumps(flow(nodes)))
    return path


def refuse_if_any(problems: list[Any]) -> None:
    if problems:
        raise Refusal(problems[0]["message"])


@contextmanager
def in_editor(workspace: Path) -> Iterator[Runner]:
    """Adds the node, opens its form, runs it, and fetches its views and the top of its table."""
    path = write_flow(workspace, INPUTS)
    sequence = count(1)

    def run(feature: Feature) -> None:
        name = f"timed{(number := next(sequence))}"
        changes = [
            {"path": ["nodes", f"timed{number - 1}"], "value": None},
            {"path": ["nodes", name], "value": feature.node},
        ]
        editor.ask("Edit", sequence=number, changes=changes)
        editor.ask("DescribeForm", node=name)
        while name not in editor.nodes:
            editor.listen()
        run_up_to(editor, name)
        show(editor, name)

    with serving(workspace, HEAP) as address, editing(address, path) as editor:
        while not editor.nodes:
            editor.listen()
        for name in INPUTS:
            run_up_to(editor, name)
        yield run


def run_up_to(editor: Editor, node: str) -> None:
    refuse_if_any(editor.nodes[node]["problems"])
    deadline = time.monotonic() + PATIENCE
    editor.ask("Start", targets=[node])
    try:
        while editor.running or editor.nodes[node]["state"] not in ("done", "failed"):
            editor.listen(deadline - time.monotonic())
    except TimeoutError:
        editor.ask("Stop")
        while editor.running:
            editor.listen()
        raise
    refuse_if_any(editor.nodes[node]["problems"])


def show(editor: Editor, node: str) -> None:
    for port in list(editor.ask("DescribeResults", node=node)["tables"])[:1]:
        rows, columns = {"first": 0, "count": 100}, {"first": 0, "count": 20}
        editor.ask("ReadPage", node=node, port=port, rows=rows, columns=columns, order=None)
        editor.ask("ProfileColumns", node=node, port=port, columns=columns)


@contextmanager
def over_http(workspace: Path) -> Iterator[Runner]:
    """Sends the flow along, waits for the run, and fetches its result."""

    def call(route: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(f"{address}v1/runs{route}", data, HEADERS)) as answer:
            return json.load(answer)

    def run(nodes: Nodes) -> None:
        started = call(f"?wait={PATIENCE}", {"document": flow(nodes)})
        if started["state"] in ("queued", "running"):
            call(f"/{started['id']}/cancel", {})
            call(f"/{started['id']}?wait={PATIENCE}")
            raise TimeoutError
        refuse_if_any(call(f"/{started['id']}/result")["problems"])

    with serving(workspace, HEAP) as address:
        run(INPUTS)
        yield lambda feature: run(feature.nodes())


@contextmanager
def from_command_line(workspace: Path) -> Iterator[Runner]:
    """A whole process, which also writes the node's result to the cache."""

    def run(nodes: Nodes) -> None:
        path = write_flow(workspace, nodes)
        command = [OPFLOW, "run", str(path), "--json", "--workspace", str(workspace)]
        try:
            ended = subprocess.run(
                command, env=environment(HEAP), capture_output=True, timeout=PATIENCE, check=False
            )
        except subprocess.TimeoutExpired as expired:
            raise TimeoutError from expired
        refuse_if_any(json.loads(ended.stdout)["problems"])

    run(INPUTS)
    yield lambda feature: run(feature.nodes())


WAYS = {"editor": in_editor, "http": over_http, "command": from_command_line}

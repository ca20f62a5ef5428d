"""Starts a server, and talks to it as the editor does."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parents[2]
OPFLOW = str(ROOT / "opflow")
TOKEN = "benchmark"
HEADERS = {"Authorization": f"Bearer {TOKEN}"}


def environment(heap: str) -> dict[str, str]:
    return {**os.environ, "OPFLOW_JAVA_OPTS": f"-Xmx{heap}", "OPFLOW_TOKEN": TOKEN}


@contextmanager
def serving(workspace: Path, heap: str) -> Iterator[str]:
    """Gives the address of a fresh server, which ends in a slash."""
    command = [OPFLOW, "serve", "--port", "0", "--workspace", str(workspace)]
    with subprocess.Popen(
        command, env=environment(heap), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().partition("?")[0]
        finally:
            server.terminate()


class Editor:
    """Asks a server what the editor asks, and keeps what it hears of the open flow."""

    def __init__(self, socket: Any) -> None:
        self.socket = socket
        self.calls = 0
        self.running = False
        self.nodes: dict[str, Any] = {}

    def ask(self, kind: str, **fields: object) -> Any:
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "request": {"type": kind, **fields}}))
        while (message := self.listen()).get("id") != self.calls:
            pass
        return message["answer"]

    def listen(self, seconds: float | None = None) -> Any:
        """Waits for the next message, or raises a TimeoutError."""
        message = json.loads(self.socket.recv(seconds))
        if message["type"] == "Refusal":
            raise RuntimeError(message)
        if message["type"] == "Status":
            self.running = message["running"]
            self.nodes.update(message["nodes"])
        return message

    def milliseconds(self, kind: str, **fields: object) -> float:
        start = time.perf_counter()
        self.ask(kind, **fields)
        return 1000 * (time.perf_counter() - start)


@contextmanager
def editing(address: str, flow: Path) -> Iterator[Editor]:
    socket_address = address.replace("http", "ws") + "ws"
    with connect(socket_address, additional_headers=HEADERS, max_size=None) as socket:
        editor = Editor(socket)
        editor.ask("Open", file=flow.name, client="benchmark")
        yield editor
